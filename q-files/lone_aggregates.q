-- An aggregate or a set operation runs on cells by itself.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT item, count(*), sum(price), avg(qty), max(sold) FROM sales GROUP BY item;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT DISTINCT shop, item FROM sales;

-- EXPECT_PLAN Cell Aggregate Operator
-- REDUCERS 1,7
SELECT shop, count(DISTINCT item), count(DISTINCT sold), sum(qty) FROM sales GROUP BY shop;

-- EXPECT_PLAN Cell Aggregate Operator
SELECT count(DISTINCT item), count(DISTINCT sold, shop) FROM sales;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, sort_array(collect_set(item)), size(collect_list(qty)) FROM sales GROUP BY shop;

-- A subtotal's NULL and a key's NULL are different groups, though nothing reads the set's number.
-- EXPECT_PLAN shuffles on cells: 1 of 1
-- REDUCERS 1,7
SELECT shop, item, sum(qty) FROM refunds GROUP BY ROLLUP (shop, item);

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, item, grouping(shop, item), count(*) FROM refunds GROUP BY CUBE (shop, item);

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, item, count(DISTINCT qty) FROM refunds GROUP BY shop, item GROUPING SETS (shop, item, ());

-- The grand total of no rows is still a row.
-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, count(*), sum(qty) FROM refunds WHERE hash(qty) = 99 GROUP BY ROLLUP (shop);

-- EXPECT_PLAN partial aggregate:
SELECT shop, count(*), min(item), count(DISTINCT qty) FROM nothing GROUP BY ROLLUP (shop);

-- EXPECT_PLAN in 3 grouping sets
-- hive3: STOCK_FAILS It allows no aggregate of a column of the grouping sets.
SELECT sold, item, count(qty), sum(price), min(item), max(price) FROM sales GROUP BY sold, item GROUPING SETS (item, sold, ());

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, item FROM sales UNION SELECT shop, item FROM refunds;

-- EXPECT_PLAN /shuffles on cells: (\d) of \1/
SELECT shop, item FROM sales INTERSECT SELECT shop, item FROM refunds;

-- EXPECT_PLAN /shuffles on cells: (\d) of \1/
SELECT shop, item FROM sales EXCEPT ALL SELECT shop, item FROM refunds;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, qty, sum(qty) OVER (PARTITION BY shop ORDER BY qty), rank() OVER (PARTITION BY shop ORDER BY qty) FROM refunds;

-- Hive puts a top-N filter between the shuffle and this aggregate, which then gets sorted rows.
-- EXPECT_PLAN /Cell Rows Operator[^~]*Top N Key Operator[^~]*mode: mergepartial/
-- CELLS 1,16
SELECT item, shop, count(qty) AS n FROM sales GROUP BY item, shop ORDER BY item DESC, n DESC, shop LIMIT 6;

-- With more sets than this, Hive aggregates once before it expands them.
SET hive.new.job.grouping.set.cardinality=2;

-- EXPECT_PLAN Cell Aggregate Operator
SELECT shop, item, sum(qty) FROM refunds GROUP BY CUBE (shop, item);
