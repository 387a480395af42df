-- Every kind of join, fused with an aggregate on its key.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE VIEW totals AS SELECT shop, item, sum(qty) AS total FROM sales GROUP BY shop, item;

-- EXPECT_PLAN shuffles after: 1
SELECT t.shop, t.item, r.qty FROM totals t LEFT JOIN refunds r ON t.shop = r.shop AND t.total > 4 AND r.qty > 1;

-- EXPECT_PLAN shuffles after: 1
SELECT t.total, r.shop, r.qty FROM totals t RIGHT JOIN refunds r ON t.shop = r.shop AND t.item = r.item;

-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,7
SELECT t.shop, t.total, r.shop, r.qty FROM totals t FULL JOIN refunds r ON t.shop = r.shop AND t.total > r.qty;

-- Either side of a full outer join has the key.
-- EXPECT_PLAN shuffles after: 1
SELECT coalesce(s.shop, r.shop), count(*) FROM sales s FULL JOIN refunds r ON s.shop = r.shop
GROUP BY coalesce(s.shop, r.shop);

-- EXPECT_PLAN shuffles after: 1
SELECT * FROM totals t WHERE EXISTS (SELECT 1 FROM refunds r WHERE r.shop = t.shop AND r.item <> t.item);

-- EXPECT_PLAN shuffles after: 1
SELECT * FROM totals t WHERE NOT EXISTS (SELECT 1 FROM refunds r WHERE r.shop = t.shop);

-- EXPECT_PLAN shuffles after: 1
SELECT t.shop, t.item, r.qty FROM totals t JOIN refunds r ON t.shop <=> r.shop AND t.item <=> r.item;

SET hive.merge.nway.joins=true;
-- EXPECT_PLAN /shuffles after: 1/
SELECT t.total, r.qty, h.city FROM totals t LEFT JOIN refunds r ON t.shop = r.shop LEFT JOIN shops h ON t.shop = h.shop;

-- The next join is keyed on that COALESCE.
-- EXPECT_PLAN shuffles after: 1
SELECT s.shop, r.shop, h.city FROM sales s FULL JOIN refunds r ON s.shop = r.shop
RIGHT JOIN shops h ON coalesce(s.shop, r.shop) = h.shop;
