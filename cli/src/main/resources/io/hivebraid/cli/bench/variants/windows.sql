-- The three dearest sales of each part against the part's total: a window, an aggregate and a join.
SELECT r.place, count(*), sum(r.l_extendedprice), sum(t.total)
FROM (SELECT l_partkey, l_extendedprice,
             rank() OVER (PARTITION BY l_partkey ORDER BY l_extendedprice DESC) AS place
      FROM lineitem) r
JOIN (SELECT l_partkey, sum(l_extendedprice) AS total FROM lineitem GROUP BY l_partkey) t
  ON r.l_partkey = t.l_partkey
WHERE r.place <= 3
GROUP BY r.place;
