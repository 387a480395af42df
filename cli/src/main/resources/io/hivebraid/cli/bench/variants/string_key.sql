-- Sales far below their item's average quantity, on a string key.
CREATE TABLE IF NOT EXISTS sales_by_sku STORED AS ORC AS
SELECT concat('SKU-', lpad(l_partkey, 12, '0')) AS item, l_quantity AS quantity, l_extendedprice AS price FROM lineitem;
ANALYZE TABLE sales_by_sku COMPUTE STATISTICS FOR COLUMNS;

SELECT count(*), sum(s.price)
FROM sales_by_sku s
JOIN (SELECT item, 0.2 * avg(quantity) AS bound FROM sales_by_sku GROUP BY item) b ON s.item = b.item
WHERE s.quantity < b.bound;
