-- Two inputs of a join have 900 million pairs for a key that the third lacks.
CREATE TABLE fa STORED AS ORC AS SELECT if(i < 30000, 0, i) AS k, i AS v FROM (SELECT posexplode(split(space(39999),' ')) AS (i,x)) t;
CREATE TABLE fc STORED AS ORC AS SELECT i + 1 AS k, i AS v FROM (SELECT posexplode(split(space(99999),' ')) AS (i,x)) t;
ANALYZE TABLE fa COMPUTE STATISTICS FOR COLUMNS;
SET hive.merge.nway.joins=true;
SELECT count(*), sum(n), sum(m) FROM (SELECT a.k, count(*) n, sum(a.v+b.v+c.v) m FROM fa a JOIN fa b ON a.k=b.k JOIN fc c ON a.k=c.k GROUP BY a.k) t;
