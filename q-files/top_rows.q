-- Rows that cannot be among the first few are dropped before they are sorted.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;

-- The latest sale of each shop, with its ties. The sender drops rows too.
-- EXPECT_PLAN /Mux Operator[^E]*ranks kept: 1/
-- EXPECT_PLAN Cell Window Operator
-- REDUCERS 1,7
SELECT shop, item, sold FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY sold DESC) AS place FROM sales) t WHERE place = 1;

-- EXPECT_PLAN ranks kept: 2
SELECT item, price, place
FROM (SELECT *, dense_rank() OVER (PARTITION BY item ORDER BY price NULLS FIRST, shop DESC) AS place FROM sales) t WHERE place < 3;

-- EXPECT_PLAN top rows kept: 2
-- CELLS 1,16
SELECT item, sum(qty) AS total FROM sales GROUP BY item ORDER BY total DESC, item LIMIT 2;

-- EXPECT_PLAN top rows kept: 4
-- CELLS 1,16
SELECT h.city, s.price FROM sales s JOIN shops h ON s.shop = h.shop ORDER BY h.city DESC NULLS FIRST, s.price LIMIT 1, 3;

-- HAVING may drop the leading groups.
-- REJECT_PLAN top rows kept
-- CELLS 1
SELECT item, sum(qty) AS total FROM sales GROUP BY item HAVING count(*) < 3 ORDER BY total DESC, item LIMIT 1;

-- A function that Braid does not compute keeps Hive's window.
-- EXPECT_PLAN window left to Hive: Hive's own evaluator has to compute stddev_pop
SELECT shop, qty, round(stddev_pop(qty) OVER (PARTITION BY shop), 3) FROM sales WHERE shop = 2;

SET hive.optimize.cell.topn=false;
SET hive.optimize.cell.window=false;
-- REJECT_PLAN top rows kept
SELECT item, sum(qty) AS total FROM sales GROUP BY item ORDER BY total DESC, item LIMIT 2;

-- EXPECT_PLAN window left to Hive: hive.optimize.cell.window is false
SELECT shop, qty, rank() OVER (PARTITION BY shop ORDER BY qty) FROM sales WHERE shop = 2;
