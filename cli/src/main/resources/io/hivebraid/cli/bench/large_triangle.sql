-- The triangle on ten times the nodes and ten times the edges.
CREATE TABLE IF NOT EXISTS many_edges STORED AS ORC AS
SELECT DISTINCT l_partkey % 40000 AS src, l_orderkey % 39989 AS dst FROM lineitem WHERE l_orderkey <= 3000000;
ANALYZE TABLE many_edges COMPUTE STATISTICS FOR COLUMNS;

SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=8;
SELECT count(*), sum(r.src + s.src + t.dst)
FROM many_edges r JOIN many_edges s ON r.dst = s.src JOIN many_edges t ON t.src = r.src AND t.dst = s.dst;
