-- On vectors, Hive's map join for NOT EXISTS on one string drops the rows whose key is NULL. Row by row it keeps them.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=true;

-- The broadcast goes to a vectorized reducer on the same key, so Hive loses the NULL item.
-- hive3: USE_SETTING hive.convert.join.bucket.mapjoin.tez=false since Hive takes an aggregate for buckets.
SELECT t.item, t.n FROM (SELECT item, count(*) AS n FROM sales GROUP BY item) t
WHERE NOT EXISTS (SELECT 1 FROM (SELECT item FROM refunds GROUP BY item HAVING count(*) > 1) r WHERE r.item = t.item);

-- This reducer runs row by row, and so must the join behind the step that replaces it.
-- EXPECT_PLAN Cell Aggregate Operator
SELECT t.shop, t.item, t.middle FROM (SELECT shop, max(item) AS item, percentile(qty, 0.5) AS middle FROM sales WHERE qty > 5 GROUP BY shop) t
LEFT JOIN (SELECT item FROM refunds WHERE qty = 1) r ON r.item = t.item WHERE r.item IS NULL;
