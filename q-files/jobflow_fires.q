-- Job-flow correlation: a step runs in the reducer that already holds its key.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

EXPLAIN
SELECT s.shop, count(*), sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city;

-- EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,2,7
-- CELLS 1,16,1000
SELECT s.shop, count(*), sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city;

-- An empty input on either side.
-- EXPECT_PLAN shuffles after: 1
SELECT t.shop, t.total, n.qty FROM (SELECT shop, sum(qty) AS total FROM sales GROUP BY shop) t
LEFT JOIN nothing n ON t.shop = n.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT h.shop, t.total FROM (SELECT shop, sum(qty) AS total FROM nothing GROUP BY shop) t
RIGHT JOIN shops h ON t.shop = h.shop;

-- Two aggregates and their join, which Hive may put in one vertex.
-- EXPECT_PLAN Demux Operator
-- REDUCERS 7
SELECT a.shop, a.total, b.total FROM (SELECT shop, sum(qty) AS total FROM sales GROUP BY shop) a
JOIN (SELECT shop, sum(qty) AS total FROM refunds GROUP BY shop) b ON a.shop = b.shop;
