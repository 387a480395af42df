-- The report names steps by their aliases and keys, and a reason names its cause.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE visits STORED AS ORC AS
SELECT id % 3 AS user_id, id AS day FROM (SELECT posexplode(split(space(5), ' ')) AS (id, blank)) ids;
CREATE TABLE users STORED AS ORC AS SELECT DISTINCT user_id FROM visits;

-- EXPECT_PLAN /join of visits v with users u \(\S+ ?\d*\), then aggregate by user_id \(/
SELECT coalesce(v.user_id, u.user_id), count(*)
FROM visits v FULL JOIN users u ON v.user_id = u.user_id
GROUP BY coalesce(v.user_id, u.user_id);

-- EXPECT_PLAN aggregate by user_id, (day - row_number(...))
SELECT user_id, day - place, count(*)
FROM (SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY day) AS place FROM visits) ranked
GROUP BY user_id, day - place;

-- EXPECT_PLAN /\(day \+ 1\) of visits#\d/
SELECT count(*)
FROM visits a JOIN visits b ON a.user_id = b.user_id JOIN visits c ON b.day + 1 = c.day;

-- Missing statistics are listed only where they decided something.
CREATE TABLE unanalyzed LIKE visits;
SET hive.stats.column.autogather=false;
INSERT INTO unanalyzed SELECT * FROM visits;
-- REJECT_PLAN assumptions:
SELECT user_id, count(*) FROM unanalyzed GROUP BY user_id;
SET hivevar:hive.optimize.correlation.mode=cost;
-- tez: EXPECT_PLAN /assumptions:\s+1 \S*unanalyzed has no current statistics/
SELECT user_id, count(*) FROM unanalyzed GROUP BY user_id;
