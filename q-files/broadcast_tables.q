-- A map join on one integer or date key probes Braid's table, with or without a shuffle.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=true;

-- Keys repeat on both sides, and each side has a NULL key.
-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty, r.item, r.qty FROM sales s JOIN refunds r ON s.shop = r.shop;

-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty FROM sales s JOIN refunds r ON s.shop = r.shop;

-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty, r.item FROM sales s LEFT JOIN refunds r ON s.shop = r.shop AND s.qty > 2;

-- EXPECT_PLAN kind: broadcast join
SELECT shop, qty FROM sales s WHERE EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop);

-- EXPECT_PLAN kind: broadcast join
SELECT shop, qty FROM sales s WHERE NOT EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop);

-- An empty table.
-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, n.item FROM sales s LEFT JOIN nothing n ON s.shop = n.shop WHERE s.qty > 8;

-- A date key, and an aggregate on cells after it.
-- EXPECT_PLAN kind: broadcast join
SELECT s.item, count(*), max(t.price) FROM sales s JOIN (SELECT * FROM sales WHERE qty > 6) t ON s.sold = t.sold GROUP BY s.item;

-- Two joins may share one table.
-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, a.city, b.city FROM sales s JOIN shops a ON s.shop = a.shop JOIN shops b ON s.qty = b.shop;

-- The operator that runs is Braid's, and takes batches.
SET hive.explain.user=false;
EXPLAIN VECTORIZATION ONLY OPERATOR SELECT s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop;

-- A string key keeps Hive's table.
-- REJECT_PLAN kind: broadcast join
SELECT count(*) FROM sales s JOIN refunds r ON s.item = r.item;

SET hive.optimize.cell.broadcast=false;
-- EXPECT_PLAN rewritten: false
SELECT s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop WHERE s.qty > 6;
