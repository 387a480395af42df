-- Input correlation: readers with different keys, filters and columns share one scan.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

SET hive.optimize.shared.work=false;
SET hive.optimize.index.filter=true;

-- EXPECT_PLAN scans before: 2
-- EXPECT_PLAN scans after: 1
-- REDUCERS 1,7
SELECT CAST(shop AS STRING), sum(qty) FROM sales WHERE qty > 5 GROUP BY shop
UNION ALL
SELECT item, count(sold) FROM sales WHERE price < 4 GROUP BY item;

-- One reader has no filter, so the scan has none.
-- EXPECT_PLAN scans after: 1
SELECT a.shop, a.total, b.item FROM (SELECT shop, sum(qty) AS total FROM sales GROUP BY shop) a
LEFT JOIN (SELECT qty, max(item) AS item FROM sales WHERE price > 4 GROUP BY qty) b ON a.shop = b.qty;

-- The readers need different fields of one struct.
CREATE TABLE nested STORED AS PARQUET AS SELECT shop, named_struct('item', item, 'qty', qty) AS line FROM sales;
-- EXPECT_PLAN scans after: 1
SELECT line.item, count(*) FROM nested GROUP BY line.item
UNION ALL
SELECT CAST(shop AS STRING), sum(line.qty) FROM nested GROUP BY shop;

-- One reader is inside a view.
CREATE VIEW dear AS SELECT shop, item FROM sales WHERE price > 4;
-- EXPECT_PLAN scans after: 1
SELECT item, count(*) FROM dear GROUP BY item
UNION ALL
SELECT CAST(shop AS STRING), sum(qty) FROM sales GROUP BY shop;
