-- A broadcast between two steps on the same key is a job-flow correlation too.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=true;

-- Hive broadcasts one aggregate to the reducer of the other.
-- EXPECT_PLAN shuffles after: 1
-- REJECT_PLAN BROADCAST_EDGE
-- REDUCERS 1,7
-- hive3: USE_SETTING hive.convert.join.bucket.mapjoin.tez=false since Hive takes an aggregate for buckets, and loses rows.
SELECT t.shop, t.item, t.total
FROM (SELECT shop, item, sum(qty) AS total FROM sales GROUP BY shop, item) t
JOIN (SELECT shop, min(qty) AS least FROM refunds GROUP BY shop) m ON t.shop = m.shop
WHERE t.total > m.least;

-- EXPECT_PLAN shuffles after: 1
-- REJECT_PLAN BROADCAST_EDGE
SELECT t.shop, t.n, m.n
FROM (SELECT shop, count(*) AS n FROM sales GROUP BY shop) t
LEFT JOIN (SELECT shop, count(*) AS n FROM refunds GROUP BY shop) m ON t.shop = m.shop;

SET hive.optimize.shared.work=false;

-- Hive broadcasts the aggregate to a second scan of its table.
-- EXPECT_PLAN Cell Join Operator
-- REJECT_PLAN BROADCAST_EDGE
SELECT s.shop, s.qty FROM sales s JOIN (SELECT shop, avg(qty) AS mean FROM sales WHERE item = 'jam' GROUP BY shop) m ON s.shop = m.shop
WHERE s.qty >= m.mean;

-- On another key, the broadcast stays.
-- EXPECT_PLAN BROADCAST_EDGE
-- REJECT_PLAN Cell Join Operator
SELECT t.shop, m.item
FROM (SELECT shop, max(qty) AS most FROM sales GROUP BY shop) t
JOIN (SELECT item, max(qty) AS most FROM refunds GROUP BY item) m ON t.most = m.most;
