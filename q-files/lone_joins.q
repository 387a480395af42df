-- A shuffle join runs on cells by itself, whatever its kind.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;
SET hive.optimize.multiway.join=false;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT s.item, s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop;

-- EXPECT_PLAN shuffles on cells: 1 of 1
-- REDUCERS 1,7
-- hive3: STOCK_IS_WRONG Its FULL JOIN mistakes which rows a condition in ON has turned away.
SELECT s.shop, s.qty, r.shop, r.qty FROM sales s FULL JOIN refunds r ON s.shop = r.shop AND s.item = r.item AND s.qty > 2;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT s.qty, r.qty FROM sales s RIGHT JOIN refunds r ON s.item <=> r.item AND s.qty < r.qty;

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, city FROM shops h WHERE EXISTS (SELECT 1 FROM sales s WHERE s.shop = h.shop AND s.qty > 5);

-- EXPECT_PLAN shuffles on cells: 1 of 1
SELECT shop, city FROM shops h WHERE NOT EXISTS (SELECT 1 FROM refunds r WHERE r.shop = h.shop);

-- A chain of left joins on different keys.
-- EXPECT_PLAN shuffles on cells: 3 of 3
SELECT s.shop, s.qty, h.city, r.qty, twin.shop
FROM sales s
LEFT JOIN shops h ON s.shop = h.shop
LEFT JOIN refunds r ON s.item = r.item AND s.qty = r.qty
LEFT JOIN shops twin ON h.city = twin.city;

-- The final sort stays Hive's, and EXPLAIN says why.
-- EXPECT_PLAN /shuffles on cells: 1 of 2; not Reducer \d+, since/
SELECT s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop ORDER BY s.qty, h.city;

SET hive.optimize.cell.shuffle=false;

-- REJECT_PLAN Demux Operator
-- EXPECT_PLAN hive.optimize.cell.shuffle
SELECT s.item, h.city FROM sales s JOIN shops h ON s.shop = h.shop WHERE s.qty > 6;

-- EXPECT_PLAN Cell Handover
SELECT s.shop, count(*) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop;
