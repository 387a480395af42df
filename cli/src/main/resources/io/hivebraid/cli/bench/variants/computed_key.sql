-- Q17 on a key that both scans compute.
SELECT count(*), sum(s.price)
FROM (SELECT concat('SKU-', l_partkey) AS item, l_quantity AS quantity, l_extendedprice AS price FROM lineitem) s
JOIN (SELECT concat('SKU-', l_partkey) AS item, 0.2 * avg(l_quantity) AS bound
      FROM lineitem GROUP BY concat('SKU-', l_partkey)) b ON s.item = b.item
WHERE s.quantity < b.bound;
