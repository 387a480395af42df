-- Aggregates after a join on their key, with and without Hive's map side.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE VIEW sold AS SELECT s.*, h.city FROM sales s JOIN shops h ON s.shop = h.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT shop, count(*), count(qty), sum(qty), sum(price), avg(price), min(item), max(sold),
  round(stddev_pop(qty), 6), percentile(qty, 0.5), sort_array(collect_set(item))
FROM sold GROUP BY shop HAVING count(*) > 1;

-- EXPECT_PLAN shuffles after: 1
SELECT DISTINCT shop, item FROM sold;

-- EXPECT_PLAN shuffles after: 1
SELECT shop, count(DISTINCT item) FROM sold GROUP BY shop;

-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 7
SELECT shop, count(DISTINCT item), count(DISTINCT qty, price), sum(DISTINCT qty), sum(qty) FROM sold GROUP BY shop;

SET hive.map.aggr=false;
-- EXPECT_PLAN shuffles after: 1
SELECT shop, avg(qty), max(price), count(DISTINCT item) FROM sold GROUP BY shop;

-- A function that Braid knows only as a class.
SET hive.map.aggr=true;
CREATE TEMPORARY FUNCTION spread AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFVarianceSample';
-- EXPECT_PLAN shuffles after: 1
SELECT shop, round(spread(qty), 6) FROM sold GROUP BY shop;
DROP TEMPORARY FUNCTION spread;
