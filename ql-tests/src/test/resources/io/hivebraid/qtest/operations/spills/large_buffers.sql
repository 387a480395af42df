-- Each group's sketch takes 128 KB, and does not say so.
CREATE TABLE keys100k STORED AS ORC AS SELECT i AS k, i % 7 AS w FROM (SELECT posexplode(split(space(99999),' ')) AS (i,x)) t;
SET hive.map.aggr=false;
SELECT count(*), sum(n) FROM (SELECT a.k, ds_kll_n(ds_kll_sketch(cast(a.w + b.w AS float), 32000)) n FROM keys100k a JOIN keys100k b ON a.k=b.k GROUP BY a.k) t;
