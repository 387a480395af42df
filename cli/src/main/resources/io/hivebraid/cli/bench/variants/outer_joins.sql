-- Every order, with its returned and its late lines if it has any.
SELECT o_orderpriority, count(*), count(r.refund), sum(r.refund), sum(d.late_lines)
FROM orders
LEFT JOIN (SELECT l_orderkey, sum(l_extendedprice) AS refund FROM lineitem
           WHERE l_returnflag = 'R' GROUP BY l_orderkey) r ON o_orderkey = r.l_orderkey
LEFT JOIN (SELECT l_orderkey, count(*) AS late_lines FROM lineitem
           WHERE l_receiptdate > l_commitdate GROUP BY l_orderkey) d ON o_orderkey = d.l_orderkey
GROUP BY o_orderpriority;
