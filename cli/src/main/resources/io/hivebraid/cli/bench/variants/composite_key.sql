-- Lines that are large for their part and supplier: an aggregate and two joins on both columns.
SELECT count(*), sum(l.l_quantity * ps.ps_supplycost)
FROM lineitem l
JOIN (SELECT l_partkey, l_suppkey, avg(l_quantity) AS usual FROM lineitem GROUP BY l_partkey, l_suppkey) u
  ON l.l_partkey = u.l_partkey AND l.l_suppkey = u.l_suppkey
JOIN partsupp ps ON l.l_partkey = ps.ps_partkey AND l.l_suppkey = ps.ps_suppkey
WHERE l.l_quantity > 1.5 * u.usual;
