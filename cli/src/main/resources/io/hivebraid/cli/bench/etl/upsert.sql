-- Merges the latest of a night's changes into a snapshot, by a full outer join.
CREATE TABLE IF NOT EXISTS order_snapshot PARTITIONED BY (order_year) STORED AS ORC AS
SELECT *, year(o_orderdate) AS order_year FROM orders WHERE o_custkey % 10 <> 0;
ANALYZE TABLE order_snapshot COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE IF NOT EXISTS order_changes PARTITIONED BY (version) STORED AS ORC AS
SELECT o_orderkey, o_custkey, o_orderstatus, CAST(o_totalprice + version AS DECIMAL(12, 2)) AS o_totalprice,
       o_orderdate, o_orderpriority, o_clerk, o_shippriority, o_comment, version
FROM orders LATERAL VIEW explode(array(1, 2)) v AS version
WHERE o_custkey % 10 < 4;
ANALYZE TABLE order_changes COMPUTE STATISTICS FOR COLUMNS;
CREATE TABLE IF NOT EXISTS order_history (
  orderkey BIGINT, custkey BIGINT, status STRING, total DECIMAL(12, 2), placed DATE, priority STRING,
  clerk STRING, ship_priority INT, remark STRING)
PARTITIONED BY (batch STRING) STORED AS ORC;

-- TIMED
INSERT OVERWRITE TABLE order_history PARTITION (batch = 'nightly')
SELECT coalesce(c.o_orderkey, s.o_orderkey), coalesce(c.o_custkey, s.o_custkey),
       coalesce(c.o_orderstatus, s.o_orderstatus), coalesce(c.o_totalprice, s.o_totalprice),
       coalesce(c.o_orderdate, s.o_orderdate), coalesce(c.o_orderpriority, s.o_orderpriority),
       coalesce(c.o_clerk, s.o_clerk), coalesce(c.o_shippriority, s.o_shippriority),
       coalesce(c.o_comment, s.o_comment)
FROM order_snapshot s
FULL JOIN (SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY o_orderkey ORDER BY version DESC) AS age
                          FROM order_changes) numbered
           WHERE age = 1) c ON s.o_orderkey = c.o_orderkey;

SELECT count(*), sum(hash(*)) FROM order_history;
ALTER TABLE order_history DROP PARTITION (batch = 'nightly');
