-- Transit correlation: a row that several steps want is shuffled once.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

EXPLAIN
SELECT a.shop, a.item, b.price FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.qty > 4 AND b.price < 4;

-- EXPECT_PLAN Mux Reader
-- REDUCERS 1,2,7
-- CELLS 1,1000
SELECT a.shop, a.item, b.price FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.qty > 4 AND b.price < 4;

-- A reader's expressions must not see the rows that only the other reader kept.
-- EXPECT_PLAN Mux Reader
SELECT a.shop, a.checked, b.qty
FROM (SELECT shop, nvl(CAST(assert_true(qty > 4) AS INT), qty) AS checked FROM sales WHERE qty > 4) a
JOIN (SELECT shop, qty FROM sales WHERE qty < 4) b ON a.shop = b.shop;

SET hive.vectorized.execution.enabled=false;
-- EXPECT_PLAN Mux Reader
-- REJECT_PLAN vectorized
SELECT a.shop, a.item, b.price FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.qty > 4 AND b.price < 4;
