-- Hot and NULL keys of joins, found in samples of tables that have no histogram.
-- mr: SKIP_FILE
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET hivevar:hive.optimize.cell.skew.rows=20;

-- Of the visits, 40% have the default user, 20% none, and 10% one that is not registered.
CREATE TABLE visits STORED AS ORC AS
SELECT n AS id, CASE WHEN n % 10 < 4 THEN -1 WHEN n % 10 < 6 THEN NULL WHEN n % 10 = 6 THEN -2 ELSE n % 97 END AS who,
  if(n % 2 = 0, '', concat('p', n % 53)) AS page, n % 7 AS spent
FROM (SELECT posexplode(split(space(599), ' ')) AS (n, blank)) t;
CREATE TABLE people STORED AS TEXTFILE AS
SELECT if(n < 3, -1, n) AS who, if(n = 5, '', concat('p', n)) AS home, n % 11 AS land, n AS age
FROM (SELECT posexplode(split(space(119), ' ')) AS (n, blank)) t;
SET mapreduce.job.reduces=4;

-- tez: EXPECT_PLAN spreads: 2 hot keys
-- REDUCERS 2,7
-- CELLS 3,16
SELECT count(*), sum(v.id * p.age) FROM visits v JOIN people p ON v.who = p.who;

EXPLAIN SELECT v.id, p.age FROM visits v LEFT JOIN people p ON v.who = p.who;

-- tez: EXPECT_PLAN NULL keys
-- REDUCERS 2,7
SELECT count(*), count(p.age), sum(v.id), sum(v.id * p.age) FROM visits v LEFT JOIN people p ON v.who = p.who;

-- Rows that are all alike are dealt out in turn.
-- tez: EXPECT_PLAN spreads: 2 hot keys
SELECT p.land, count(*) FROM visits v LEFT JOIN people p ON v.who = p.who GROUP BY p.land;

-- The side that is kept is copied, and only one copy may be padded.
-- tez: EXPECT_PLAN copied up to
-- REDUCERS 2,7
SELECT count(*), count(v.id), sum(p.age), sum(v.id * p.age) FROM people p LEFT JOIN visits v ON v.who = p.who;

-- tez: EXPECT_PLAN copied up to
-- REDUCERS 2,7
SELECT count(*), count(v.id), count(p.age), sum(v.id), sum(p.age) FROM visits v FULL JOIN people p ON v.who = p.who;

-- The sample cannot test a virtual column, so it sees a hot key of which no row arrives.
-- tez: EXPECT_PLAN copied up to
SELECT count(*), count(v.id), sum(p.age) FROM people p
LEFT JOIN (SELECT * FROM visits WHERE who <> -1 OR INPUT__FILE__NAME = '') v ON v.who = p.who;

-- tez: EXPECT_PLAN no one cell could tell
SELECT count(*), count(v.id), sum(p.age) FROM people p
LEFT JOIN (SELECT * FROM visits WHERE who = -1 OR who > 0) v ON v.who = p.who AND v.spent > p.age * 3;

-- tez: EXPECT_PLAN spreads: 2 hot keys
SELECT count(*), sum(id) FROM visits v LEFT SEMI JOIN people p ON v.who = p.who;

-- tez: EXPECT_PLAN spreads: 2 hot keys
SELECT count(*), sum(id) FROM visits v WHERE NOT EXISTS (SELECT 1 FROM people p WHERE v.who = p.who);

-- Both sides are hot, and NULL is a key like any other.
-- tez: EXPECT_PLAN spreads: 3 hot keys, copied
-- REDUCERS 4,9
SELECT count(*), sum(a.id * b.spent) FROM visits a FULL JOIN visits b ON a.who <=> b.who;

-- tez: EXPECT_PLAN spreads: 1 hot key
SELECT count(*), sum(v.id * p.age) FROM visits v JOIN people p ON upper(v.page) = upper(p.home);

-- tez: EXPECT_PLAN spreads:
SELECT count(*), sum(v.id * p.age) FROM visits v
LEFT JOIN people p ON v.who = p.who AND length(v.page) = p.age * 3;

-- The second key is hot only because the first join repeats the default user's rows.
-- tez: EXPECT_PLAN /(?s)key: home.*hot key/
SELECT count(*), sum(v.id * q.age) FROM visits v JOIN people p ON v.who = p.who
LEFT JOIN people q ON p.home = q.home;

-- A spread key gives the aggregate no partitioning.
-- tez: EXPECT_PLAN a hot key is spread, so its rows are in several cells
-- tez: REJECT_PLAN Cell Handover
SELECT v.who, sum(v.id * p.age) FROM visits v JOIN people p ON v.who = p.who WHERE p.age < 20 GROUP BY v.who;

SET hive.merge.nway.joins=true;
-- tez: EXPECT_PLAN spreads:
SELECT count(*), sum(v.id * p.age), count(q.age) FROM visits v
LEFT JOIN people p ON v.who = p.who LEFT JOIN (SELECT * FROM people WHERE age > 1) q ON v.who = q.who;

-- Hive's skew join exists only on MapReduce.
SET hive.optimize.skewjoin=true;
-- tez: EXPECT_PLAN spreads: 2 hot keys
SELECT count(*), sum(v.id * p.age) FROM visits v JOIN people p ON v.who = p.who;
SET hive.optimize.skewjoin=false;

CREATE TABLE by_day (id INT, who INT) PARTITIONED BY (day INT) STORED AS PARQUET;
INSERT INTO by_day SELECT id, who, if(id < 500, 4, id % 3) FROM visits;
-- tez: EXPECT_PLAN spreads: 2 hot keys
SELECT count(*), sum(v.id * p.age) FROM by_day v JOIN people p ON v.who = p.who;

-- tez: EXPECT_PLAN spreads: 4 hot keys
SELECT count(*), sum(v.id * p.age) FROM by_day v JOIN people p ON v.day = p.who;

SET hivevar:hive.optimize.cell.skew=false;
-- REJECT_PLAN spreads:
SELECT count(*), sum(v.id * p.age) FROM visits v JOIN people p ON v.who = p.who;
