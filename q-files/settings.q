-- Modes and bad values.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

SET hivevar:hive.optimize.correlation.mode=advise;
-- EXPECT_PLAN outcome: would be applied
-- EXPECT_PLAN shuffles after: 1
-- REJECT_PLAN Demux
SELECT a.shop, count(*) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop;

SET hivevar:hive.optimize.correlation.mode=sometimes;
-- EXPECT_ERROR hive.optimize.correlation.mode is 'sometimes', but must be cost, always or advise
SELECT a.shop, count(*) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop;

SET hivevar:hive.optimize.correlation.mode=always;
SET hivevar:hive.optimize.correlation.cells=-3;
-- EXPECT_ERROR hive.optimize.correlation.cells is '-3', but must be a whole number from 0
SELECT a.shop, count(*) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop;

SET hivevar:hive.optimize.correlation.cells=5;
-- EXPECT_PLAN cells: 5
SELECT a.shop, count(*) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop;
