-- Transit correlation needs the same table and the same key.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;
SET hivevar:hive.optimize.cell.shuffle=false;

-- REJECT_PLAN Mux
SELECT a.item, b.item FROM sales a JOIN sales b ON a.shop = b.qty WHERE a.qty > 6;

-- REJECT_PLAN Mux
SELECT a.item, b.qty FROM sales a JOIN refunds b ON a.shop = b.shop WHERE a.qty > 4;

SET hivevar:hive.optimize.correlation.transit=false;
-- EXPECT_PLAN hive.optimize.correlation.transit is false
-- REJECT_PLAN Mux
SELECT a.shop, a.item, b.price FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.qty > 4 AND b.price < 4;
