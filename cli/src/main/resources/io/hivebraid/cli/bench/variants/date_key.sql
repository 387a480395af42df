-- Sales that make up a large share of their day, on a date key with as many values as there are parts.
CREATE TABLE IF NOT EXISTS sales_by_day STORED AS ORC AS
SELECT date_add(DATE '1900-01-01', CAST(l_partkey AS INT)) AS item, l_quantity AS quantity, l_extendedprice AS price FROM lineitem;
ANALYZE TABLE sales_by_day COMPUTE STATISTICS FOR COLUMNS;

SELECT count(*), sum(s.price)
FROM sales_by_day s
JOIN (SELECT item, sum(price) AS bound FROM sales_by_day GROUP BY item) b ON s.item = b.item
WHERE s.price * 15 > b.bound;
