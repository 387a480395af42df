-- Before an ORDER BY with a LIMIT, each task of a scan sends only its leading rows.
-- mr: SKIP_FILE
CREATE TABLE things STORED AS ORC AS
SELECT n, if(n % 11 = 0, NULL, CAST(n * 37 % 251 - 125 AS TINYINT)) AS tiny, n % 7 = 0 AS flag,
  if(n % 13 = 0, NULL, CAST((n * 7919 % 10007 - 5000) / 100 AS DECIMAL(7,2))) AS price,
  CAST((n * 7919 % 10007 - 5000) * 123456789012345678.125 AS DECIMAL(30,3)) AS wealth,
  if(n % 17 = 0, NULL, concat(repeat('a', n % 12), 'é', n % 97)) AS name,
  CAST(concat('c', repeat(' ', n % 2), repeat('x', n % 3)) AS CHAR(5)) AS code, CAST(concat('v', repeat(' ', n % 3)) AS VARCHAR(4)) AS tag,
  date_add('1969-12-01', n * 13 % 400) AS born, CAST(concat(1960 + n % 21, '-01-01 00:00:00.', n * 31 % 1009) AS TIMESTAMP) AS seen,
  CAST(concat('b', n % 19) AS BINARY) AS raw, CAST(n / 8 AS FLOAT) AS part, n / 3 AS share, array(n) AS list
FROM (SELECT posexplode(split(space(9999), ' ')) AS (n, blank)) t;

-- EXPECT_PLAN top rows kept: 3
-- REJECT_PLAN Top N Key Operator
SELECT n, tiny, flag, price, wealth, name, code, tag, born, seen, raw, part, share FROM things ORDER BY n DESC LIMIT 3;

-- EXPECT_PLAN top rows kept: 1202
SELECT tiny, price, n FROM things ORDER BY tiny NULLS FIRST, price DESC NULLS LAST, n LIMIT 1200, 2;

-- EXPECT_PLAN top rows kept: 4
SELECT name, wealth FROM things WHERE n % 3 > 0 ORDER BY name DESC NULLS LAST, wealth LIMIT 4;

-- EXPECT_PLAN top rows kept: 302
SELECT flag, code, tag, seen, n FROM things ORDER BY flag DESC, code DESC, tag, seen, n LIMIT 300, 2;

-- EXPECT_PLAN top rows kept: 202
SELECT raw, born, price * 2 AS doubled, n FROM things ORDER BY raw, born DESC, doubled, n LIMIT 200, 2;

-- EXPECT_PLAN top rows kept: 5
SELECT n FROM things WHERE name = 'none' ORDER BY n LIMIT 5;

-- Each branch keeps its own.
-- EXPECT_PLAN top rows kept: 502
SELECT * FROM (SELECT price, n FROM things WHERE flag UNION ALL SELECT price, tiny FROM things) t ORDER BY price NULLS LAST, n LIMIT 500, 2;

-- The scan's other reader still gets all rows.
-- EXPECT_PLAN top rows kept: 2000
SELECT count(*), sum(t.price) FROM things t JOIN (SELECT n FROM things ORDER BY n DESC LIMIT 2000) l ON t.n = l.n + 1;

-- A window needs the rows beyond the LIMIT too.
-- REJECT_PLAN Top Rows Operator
SELECT n, count(*) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM things ORDER BY n LIMIT 2;

-- REJECT_PLAN Top Rows Operator
SELECT share FROM things ORDER BY share DESC LIMIT 2;

-- REJECT_PLAN Top Rows Operator
SELECT n, list FROM things ORDER BY n DESC LIMIT 2;

SET hive.optimize.correlation.memory=100000;
-- EXPECT_PLAN top rows kept: 3002
SELECT name, n FROM things ORDER BY name NULLS LAST, n DESC LIMIT 3000, 2;

-- The price counts the rows that go into Hive's own filter, and not the few that pass it.
SET hivevar:hive.optimize.correlation.mode=cost;
SET hivevar:hive.optimize.correlation.cost.vertex.start=0;
-- EXPECT_PLAN top rows kept: 2
SELECT n FROM things ORDER BY n DESC LIMIT 2;

SET hive.optimize.cell.topn=false;
-- REJECT_PLAN Top Rows Operator
SELECT n FROM things ORDER BY n DESC LIMIT 2;
