-- Keys that only overlap, or are renamed, equated or computed.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- (shop, item), (item, shop), (shop, qty) and (shop).
-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,7
SELECT t.shop, r.qty, count(*) FROM (SELECT item, shop, sum(qty) AS total FROM sales GROUP BY item, shop) t
JOIN refunds r ON t.shop = r.shop AND t.item = r.item JOIN shops h ON h.shop = r.shop GROUP BY t.shop, r.qty;

-- EXPECT_PLAN shuffles after: 1
SELECT branch, count(*) FROM (SELECT h.shop AS branch FROM sales s JOIN shops h ON s.shop = h.shop) t GROUP BY branch;

-- EXPECT_PLAN shuffles after: 1
SELECT concat('x', s.shop), count(*) FROM sales s JOIN shops h ON concat('x', s.shop) = concat('x', h.shop)
GROUP BY concat('x', s.shop);
