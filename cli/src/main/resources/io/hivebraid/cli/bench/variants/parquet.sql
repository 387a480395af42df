-- Sales far above their item's average price, read from Parquet.
CREATE TABLE IF NOT EXISTS sales_parquet STORED AS PARQUET AS
SELECT l_partkey AS item, l_quantity AS quantity, l_extendedprice AS price FROM lineitem;
ANALYZE TABLE sales_parquet COMPUTE STATISTICS FOR COLUMNS;

SELECT count(*), sum(s.price)
FROM sales_parquet s
JOIN (SELECT item, avg(price) AS bound FROM sales_parquet GROUP BY item) b ON s.item = b.item
WHERE s.price > 1.5 * b.bound;
