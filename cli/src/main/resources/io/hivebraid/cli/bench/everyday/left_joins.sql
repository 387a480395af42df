-- A year's shipments, widened by two left joins on different keys.
SELECT o_orderpriority, count(*), sum(l_extendedprice - l_quantity * ps_supplycost), max(o_clerk)
FROM lineitem
LEFT JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey
LEFT JOIN orders ON l_orderkey = o_orderkey
WHERE l_shipdate BETWEEN DATE '1997-01-01' AND DATE '1997-12-31'
GROUP BY o_orderpriority;
