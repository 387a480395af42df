-- Revenue by supplier, part and return flag, with subtotals.
SELECT depth, count(*), sum(hash(l_suppkey, l_partkey, l_returnflag, revenue))
FROM (SELECT l_suppkey, l_partkey, l_returnflag, sum(l_extendedprice) AS revenue,
             GROUPING__ID AS depth
      FROM lineitem
      WHERE l_shipdate < DATE '1995-01-01'
      GROUP BY ROLLUP (l_suppkey, l_partkey, l_returnflag)) totals
GROUP BY depth;
