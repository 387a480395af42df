-- Loads a summary into dynamic partitions.
DROP TABLE IF EXISTS part_sales;
CREATE TABLE part_sales (part BIGINT, line_count BIGINT, revenue DECIMAL(22, 2))
PARTITIONED BY (ship_year INT) STORED AS ORC;

-- TIMED
INSERT OVERWRITE TABLE part_sales PARTITION (ship_year)
SELECT l_partkey, count(*), sum(l_extendedprice), year(l_shipdate)
FROM lineitem
WHERE l_shipdate >= DATE '1995-01-01'
GROUP BY l_partkey, year(l_shipdate);

SELECT ship_year, count(*), sum(hash(*)) FROM part_sales GROUP BY ship_year;
ALTER TABLE part_sales DROP PARTITION (ship_year > 0);
