-- Outliers within a part, by a standard deviation, a distinct count and the least of some strings.
SELECT count(*), sum(l.l_extendedprice), sum(p.suppliers), max(p.first_mode)
FROM lineitem l
JOIN (SELECT l_partkey, avg(l_quantity) AS mean, stddev_pop(l_quantity) AS deviation,
             count(DISTINCT l_suppkey) AS suppliers, min(l_shipmode) AS first_mode
      FROM lineitem GROUP BY l_partkey) p ON l.l_partkey = p.l_partkey
WHERE l.l_quantity > p.mean + 1.4142135 * p.deviation;
