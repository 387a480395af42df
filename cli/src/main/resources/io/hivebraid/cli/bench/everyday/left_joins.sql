-- A year's shipments, widened by three left joins on different keys.
SELECT c_mktsegment, count(*), sum(l_extendedprice - l_quantity * ps_supplycost), max(o_clerk), max(c_name)
FROM lineitem
LEFT JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey
LEFT JOIN orders ON l_orderkey = o_orderkey
LEFT JOIN customer ON o_custkey = c_custkey
WHERE l_shipdate BETWEEN DATE '1997-01-01' AND DATE '1997-12-31'
GROUP BY c_mktsegment;
