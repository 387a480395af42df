-- A view is planned with the query that reads it.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE VIEW totals AS SELECT shop, sum(qty) AS total FROM sales GROUP BY shop;

-- EXPECT_PLAN shuffles after: 1
SELECT t.shop, t.total, r.qty FROM totals t JOIN refunds r ON t.shop = r.shop;

-- EXPECT_PLAN Demux Operator
CREATE TABLE kept AS SELECT t.shop, t.total, h.city FROM totals t LEFT JOIN shops h ON t.shop = h.shop;

SELECT * FROM kept;
