-- Each item's dearest sales, on a decimal key.
CREATE TABLE IF NOT EXISTS sales_by_code STORED AS ORC AS
SELECT CAST(l_partkey / 100 AS DECIMAL(14, 2)) AS item, l_quantity AS quantity, l_extendedprice AS price FROM lineitem;
ANALYZE TABLE sales_by_code COMPUTE STATISTICS FOR COLUMNS;

SELECT count(*), sum(s.price)
FROM sales_by_code s
JOIN (SELECT item, max(price) AS bound FROM sales_by_code GROUP BY item) b ON s.item = b.item
WHERE s.price > 0.9 * b.bound;
