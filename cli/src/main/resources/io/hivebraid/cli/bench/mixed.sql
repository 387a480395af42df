-- Six tables: a triangle, which multiplies rows, and foreign keys to tables too large to replicate.
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=8;
SELECT c_mktsegment, count(*), sum(s.src), sum(l_quantity)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst
JOIN lineitem ON l_orderkey = t.dst
JOIN orders ON o_orderkey = l_orderkey
JOIN customer ON c_custkey = o_custkey
GROUP BY c_mktsegment;
