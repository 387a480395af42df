-- A triangle on text keys, which no histogram covers. One node has a third of the edges.
SET hive.auto.convert.join=false;
CREATE TABLE IF NOT EXISTS skew_edges STORED AS ORC AS
SELECT concat('n', if(dst % 3 = 0, 0, src)) AS src, concat('n', dst) AS dst FROM edges WHERE src % 2 = 0;
SELECT count(*)
FROM skew_edges r JOIN skew_edges s ON r.dst = s.src JOIN skew_edges t ON s.dst = t.src AND t.dst = r.src;
