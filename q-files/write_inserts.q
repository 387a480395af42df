-- A rewritten query can be stored in every way. Stock Hive builds its own copy of each table.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- EXPECT_PLAN Demux Operator
CREATE TABLE totals STORED AS ORC AS
SELECT s.shop, h.city, sum(s.qty) AS total FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city;

-- EXPECT_PLAN Multiway Join Operator
INSERT INTO totals
SELECT s.shop, h.city, r.qty FROM sales s JOIN shops h ON s.shop = h.shop JOIN refunds r ON s.item = r.item
WHERE s.qty > 6;

SELECT * FROM totals;

-- The target is also an input.
-- EXPECT_PLAN Demux Operator
INSERT OVERWRITE TABLE totals
SELECT t.shop, h.city, sum(t.total) FROM totals t JOIN shops h ON t.shop = h.shop GROUP BY t.shop, h.city;

SELECT * FROM totals;

-- One query feeds two tables, the second by dynamic partitions, of which one is NULL's.
CREATE TABLE by_city (shop INT, n BIGINT) PARTITIONED BY (city STRING);
-- EXPECT_PLAN Demux Operator
FROM (SELECT s.shop, h.city, s.qty FROM sales s JOIN shops h ON s.shop = h.shop) j
INSERT OVERWRITE TABLE totals SELECT shop, city, max(qty) GROUP BY shop, city
INSERT INTO by_city SELECT shop, count(*), city WHERE qty > 2 GROUP BY shop, city;

SELECT * FROM totals;

SELECT * FROM by_city;

-- An empty result empties the table.
-- EXPECT_PLAN Demux Operator
INSERT OVERWRITE TABLE totals
SELECT n.shop, h.city, sum(n.qty) FROM nothing n JOIN shops h ON n.shop = h.shop GROUP BY n.shop, h.city;

SELECT * FROM totals;
