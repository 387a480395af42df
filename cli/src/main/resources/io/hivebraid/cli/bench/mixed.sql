-- Six tables: a triangle, which multiplies rows, and foreign keys to tables too large to replicate.
SET hive.auto.convert.join=false;
-- Copies grow with the reducers. On 8 they are so cheap that every join gets a grid.
SET mapreduce.job.reduces=16;
SELECT count(*), sum(s.src), sum(l_quantity), sum(ps_availqty), max(o_orderdate)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst
JOIN lineitem ON l_orderkey = t.dst
JOIN partsupp ON ps_partkey = l_partkey AND ps_suppkey = l_suppkey
JOIN orders ON o_orderkey = r.src;
