CREATE TABLE points STORED AS ORC AS SELECT named_struct('x', 1) AS k, 2 AS v;
SET hive.cbo.enable=false;
SET hive.map.aggr=false;
SELECT k.x AS x, n FROM (SELECT k, count(*) AS n
                         FROM (SELECT k, dense_rank() OVER (PARTITION BY k ORDER BY v) AS place FROM points) r
                         WHERE place <= 4 GROUP BY k) g;
