-- One key has half of the rows; then nine keys in ten are NULL.
CREATE TABLE big STORED AS ORC AS SELECT if(n % 2 = 0, 0, n % 200000) AS hot, if(n % 10 = 0, n % 200000, NULL) AS nk, n % 200000 AS k, n AS v, concat(repeat('p',150), n) AS s FROM (SELECT a.i*1000+b.i n FROM (SELECT posexplode(split(space(1999),' ')) AS (i,x)) a CROSS JOIN (SELECT posexplode(split(space(999),' ')) AS (i,x)) b) t;
CREATE TABLE dim2 STORED AS ORC AS SELECT i AS k, i % 7 AS w FROM (SELECT posexplode(split(space(199999),' ')) AS (i,x)) t;
SELECT count(*), sum(n), sum(hash(m)), sum(w) FROM (SELECT b.hot, count(*) n, max(b.s) m, sum(d.w+b.v) w FROM big b JOIN dim2 d ON b.hot=d.k GROUP BY b.hot) t;
SELECT count(*), sum(n), sum(hash(m)), sum(w) FROM (SELECT b.nk, count(*) n, max(b.s) m, sum(nvl(d.w,0)+b.v) w FROM big b LEFT JOIN dim2 d ON b.nk=d.k GROUP BY b.nk) t;
