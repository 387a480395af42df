-- Windows sort their own cell.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,7
-- CELLS 1
SELECT t.shop, t.item, h.city
FROM (SELECT shop, item, row_number() OVER (PARTITION BY shop ORDER BY qty DESC, item) AS place FROM sales) t
JOIN shops h ON t.shop = h.shop WHERE t.place = 1;

-- EXPECT_PLAN shuffles after: 1
SELECT s.shop, s.qty, sum(s.qty) OVER (PARTITION BY s.shop ORDER BY s.qty), lag(s.qty) OVER (PARTITION BY s.shop ORDER BY s.qty)
FROM sales s JOIN shops h ON s.shop = h.shop;

-- Two orders, and two sets of keys.
-- EXPECT_PLAN shuffles after: 1
SELECT shop, item, qty, rank() OVER (PARTITION BY shop ORDER BY qty DESC NULLS LAST), count(*) OVER (PARTITION BY shop, item)
FROM sales;

-- Functions of a whole partition keep their buffer from one cell to the next.
-- EXPECT_PLAN shuffles after: 1
-- CELLS 1,16
-- hive3: USE_SETTING hive.vectorized.execution.ptf.enabled=false since its vectors take equal sort keys for a partition.
SELECT s.shop, s.qty, sum(s.qty) OVER (PARTITION BY s.shop), count(*) OVER (PARTITION BY s.shop ORDER BY s.qty RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
FROM sales s JOIN shops h ON s.shop = h.shop;
-- hive3: USE_SETTING hive.vectorized.execution.ptf.enabled=true for the rest.
