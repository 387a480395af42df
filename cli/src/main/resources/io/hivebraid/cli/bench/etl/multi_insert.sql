-- Three summaries from one pass over the shipments, whose keys share the part.
CREATE TABLE IF NOT EXISTS shipments PARTITIONED BY (ship_year) STORED AS ORC AS
SELECT l_orderkey, l_partkey, l_suppkey, l_quantity, l_extendedprice, l_discount, l_tax, l_returnflag,
       l_shipdate, l_commitdate, l_receiptdate, l_shipmode, year(l_shipdate) AS ship_year
FROM lineitem;
ANALYZE TABLE shipments COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE IF NOT EXISTS part_totals (part BIGINT, line_count BIGINT, revenue DECIMAL(22, 2), latest DATE)
PARTITIONED BY (batch STRING) STORED AS ORC;
CREATE TABLE IF NOT EXISTS part_suppliers (part BIGINT, supplier BIGINT, quantity DECIMAL(22, 2), discount DECIMAL(12, 2))
PARTITIONED BY (batch STRING) STORED AS ORC;
CREATE TABLE IF NOT EXISTS part_returns (part BIGINT, flag STRING, line_count BIGINT, tax DECIMAL(22, 2))
PARTITIONED BY (batch STRING) STORED AS ORC;

-- TIMED
FROM shipments
INSERT OVERWRITE TABLE part_totals PARTITION (batch = 'nightly')
  SELECT l_partkey, count(*), sum(l_extendedprice), max(l_shipdate) GROUP BY l_partkey
INSERT OVERWRITE TABLE part_suppliers PARTITION (batch = 'nightly')
  SELECT l_partkey, l_suppkey, sum(l_quantity), max(l_discount) GROUP BY l_partkey, l_suppkey
INSERT OVERWRITE TABLE part_returns PARTITION (batch = 'nightly')
  SELECT l_partkey, l_returnflag, count(*), sum(l_tax) GROUP BY l_partkey, l_returnflag;

SELECT 'totals', count(*), sum(hash(*)) FROM part_totals;
SELECT 'suppliers', count(*), sum(hash(*)) FROM part_suppliers;
SELECT 'returns', count(*), sum(hash(*)) FROM part_returns;
ALTER TABLE part_totals DROP PARTITION (batch = 'nightly');
ALTER TABLE part_suppliers DROP PARTITION (batch = 'nightly');
ALTER TABLE part_returns DROP PARTITION (batch = 'nightly');
