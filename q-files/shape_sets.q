-- UNION ALL, LATERAL VIEW, a CTE used twice, and multi-insert.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 7
SELECT u.shop, u.total, h.city
FROM (SELECT shop, sum(qty) AS total FROM (SELECT shop, qty FROM sales UNION ALL SELECT shop, -qty FROM refunds) both_kinds GROUP BY shop) u
JOIN shops h ON u.shop = h.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT shop, bound, count(*)
FROM (SELECT shop, item, min(qty) AS low, max(qty) AS high FROM sales GROUP BY shop, item) t
LATERAL VIEW explode(array(low, high)) bounds AS bound GROUP BY shop, bound;

-- EXPECT_PLAN shuffles after: 1
WITH totals AS (SELECT shop, item, sum(qty) AS total FROM sales GROUP BY shop, item)
SELECT a.shop, a.item, b.item FROM totals a JOIN totals b ON a.shop = b.shop WHERE a.total < b.total;

CREATE TABLE by_shop (shop INT, total BIGINT) STORED AS ORC;
CREATE TABLE by_item (shop INT, item STRING, lines BIGINT) STORED AS ORC;
-- EXPECT_PLAN Demux Operator
FROM (SELECT s.* FROM sales s JOIN shops h ON s.shop = h.shop) sold
INSERT OVERWRITE TABLE by_shop SELECT shop, sum(qty) GROUP BY shop
INSERT OVERWRITE TABLE by_item SELECT shop, item, count(*) GROUP BY shop, item;
SELECT * FROM by_shop;
SELECT * FROM by_item;
