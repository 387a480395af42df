-- Small tables whose joins make gigabytes of wide pairs, for an aggregate with few groups.
CREATE TABLE m2m_wide STORED AS ORC AS SELECT i % 20 AS k, i AS v, repeat(md5(cast(i AS string)), 16) AS s FROM (SELECT posexplode(split(space(9999),' ')) AS (i,x)) t;
SELECT a.k, count(*), md5(max(a.s)), md5(min(b.s)) FROM m2m_wide a JOIN m2m_wide b ON a.k=b.k WHERE a.v<>b.v GROUP BY a.k;
CREATE TABLE one_key STORED AS ORC AS SELECT i % 2 AS k, i AS v, repeat(md5(cast(i AS string)), 16) AS s FROM (SELECT posexplode(split(space(4199),' ')) AS (i,x)) t;
SELECT a.k, count(*), md5(max(a.s)), md5(min(b.s)) FROM one_key a JOIN one_key b ON a.k=b.k WHERE a.v<>b.v GROUP BY a.k;
