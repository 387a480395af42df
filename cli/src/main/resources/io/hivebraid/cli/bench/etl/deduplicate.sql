-- Keeps the latest version of each order in a change log, and joins it to the order's lines.
CREATE TABLE IF NOT EXISTS order_log PARTITIONED BY (order_year) STORED AS ORC AS
SELECT o.*, version, year(o_orderdate) AS order_year
FROM orders o LATERAL VIEW explode(array(1, 2, 3)) v AS version
WHERE version <= 1 + o_custkey % 3;
ANALYZE TABLE order_log COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE IF NOT EXISTS order_facts (
  orderkey BIGINT, custkey BIGINT, status STRING, total DECIMAL(12, 2), placed DATE, priority STRING,
  clerk STRING, remark STRING, version INT, line_count BIGINT, revenue DECIMAL(22, 2))
PARTITIONED BY (batch STRING) STORED AS ORC;

-- TIMED
INSERT OVERWRITE TABLE order_facts PARTITION (batch = 'nightly')
SELECT o_orderkey, o_custkey, o_orderstatus, o_totalprice, o_orderdate, o_orderpriority,
       o_clerk, o_comment, version, line_count, revenue
FROM (SELECT *, row_number() OVER (PARTITION BY o_orderkey ORDER BY version DESC) AS age FROM order_log) o
JOIN (SELECT l_orderkey, count(*) AS line_count, sum(l_extendedprice) AS revenue
      FROM lineitem GROUP BY l_orderkey) l ON o_orderkey = l_orderkey
WHERE age = 1;

SELECT count(*), sum(hash(*)) FROM order_facts;
ALTER TABLE order_facts DROP PARTITION (batch = 'nightly');
