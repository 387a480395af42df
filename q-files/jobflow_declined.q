-- Job-flow correlation needs a key that the rows are really partitioned on.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- REJECT_PLAN Cell Handover
SELECT h.city, sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY h.city;

-- The padded side of an outer join has NULLs in every cell.
-- REJECT_PLAN Cell Handover
-- REDUCERS 7
SELECT r.shop, count(*) FROM sales s LEFT JOIN refunds r ON s.shop = r.shop GROUP BY r.shop;

-- REJECT_PLAN Cell Handover
-- REDUCERS 7
SELECT s.shop, count(*) FROM sales s FULL JOIN refunds r ON s.shop = r.shop GROUP BY s.shop;

-- A function of the key is another key.
-- REJECT_PLAN Cell Handover
SELECT s.shop % 2, count(*) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop % 2;

SET hivevar:hive.optimize.correlation.jobflow=false;
-- EXPECT_PLAN hive.optimize.correlation.jobflow is false
-- REJECT_PLAN Cell Handover
SELECT s.shop, count(*), sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city;
