-- Every order with its returned lines, if it has any.
SELECT o_orderstatus, count(*), count(l_orderkey), sum(coalesce(l_extendedprice, 0))
FROM orders LEFT JOIN lineitem ON o_orderkey = l_orderkey AND l_returnflag = 'R'
GROUP BY o_orderstatus;
