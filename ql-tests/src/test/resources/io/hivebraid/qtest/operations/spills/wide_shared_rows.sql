-- Two readers of one batch of rows of 512 KB, which the file keeps in a dictionary.
CREATE TABLE docs STORED AS ORC AS SELECT i AS id, i % 500 AS k, repeat(md5(cast(i % 3 AS string)), 16384) AS body FROM (SELECT posexplode(split(space(1099),' ')) AS (i,x)) t;
SELECT count(*), sum(if(a.body = b.body, 1, 0)) FROM docs a JOIN docs b ON a.id=b.id;
