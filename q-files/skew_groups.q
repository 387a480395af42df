-- Aggregates over a few groups, or with one that has most of the rows.
-- mr: SKIP_FILE
-- SORT_QUERY_RESULTS
SET hivevar:hive.optimize.cell.skew.rows=20;
CREATE TABLE hits STORED AS ORC AS
SELECT n AS id, CASE WHEN n % 10 < 7 THEN 'web' WHEN n % 10 < 9 THEN 'app' END AS via,
  if(n % 13 = 0, NULL, n % 211) AS who, concat('p', n % 53) AS page, CAST(n % 7 / 4 AS DECIMAL(9,2)) AS spent
FROM (SELECT posexplode(split(space(599), ' ')) AS (n, blank)) t;
SET mapreduce.job.reduces=4;

EXPLAIN SELECT via, count(DISTINCT who) FROM hits GROUP BY via;

-- tez: EXPECT_PLAN Reducer 2 parts
-- REDUCERS 2,7
-- CELLS 1,16
SELECT via, count(DISTINCT who) FROM hits GROUP BY via;

-- tez: EXPECT_PLAN Reducer 2 parts
-- REDUCERS 2,7
SELECT via, count(DISTINCT who), count(*), sum(spent), min(page), max(who), avg(id) FROM hits GROUP BY via;

-- Each row is sent once for each DISTINCT, and counted in only one of those.
-- tez: EXPECT_PLAN Reducer 2 parts
-- REDUCERS 2,7
SELECT via, count(DISTINCT who), count(DISTINCT page), sum(DISTINCT who), count(*), sum(who), sum(spent * spent * spent)
FROM hits GROUP BY via HAVING count(*) > 100;

SELECT via, count(DISTINCT who), count(DISTINCT page) FROM hits GROUP BY via;

SELECT via, count(DISTINCT who), count(*) FROM hits GROUP BY ROLLUP (via);

-- tez: EXPECT_PLAN Reducer 2 parts
SELECT via, max(n), count(*) FROM (SELECT via, who, count(*) AS n FROM hits GROUP BY via, who) t GROUP BY via;

-- tez: EXPECT_PLAN the parts of corr cannot be merged
SELECT via, count(DISTINCT who), round(corr(id, who), 6) FROM hits GROUP BY via;

-- Without a partial aggregate, the first round takes a hot group's rows in any cell.
SET hive.map.aggr=false;
-- tez: EXPECT_PLAN spreads: 3 hot keys
-- REDUCERS 4,7
SELECT via, count(*), sum(spent), max(page) FROM hits GROUP BY via;

-- tez: EXPECT_PLAN Reducer 2 parts
SELECT via, count(DISTINCT who), count(DISTINCT page), count(*) FROM hits GROUP BY via;

SET hive.groupby.skewindata=true;
-- tez: EXPECT_PLAN shuffles on cells: 2 of 2
-- tez: EXPECT_PLAN spreads: 3 hot keys
SELECT via, count(*), avg(spent), size(collect_set(page)) FROM hits GROUP BY via;

SET hive.map.aggr=true;
-- tez: EXPECT_PLAN shuffles on cells: 2 of 2
SELECT via, count(*), avg(spent), size(collect_set(page)) FROM hits GROUP BY via;

-- tez: EXPECT_PLAN shuffles on cells: 2 of 2
-- REDUCERS 2,7
SELECT via, count(DISTINCT who), sum(spent) FROM hits GROUP BY via;

-- In cost mode the two stages stay apart, since there are so few groups.
SET hivevar:hive.optimize.correlation.mode=cost;
-- tez: EXPECT_PLAN has spread a group that is too large for one reducer
SELECT via, count(DISTINCT who), sum(spent) FROM hits GROUP BY via;

SET hivevar:hive.optimize.correlation.jobflow=false;
SET hivevar:hive.optimize.correlation.mode=always;
-- tez: EXPECT_PLAN keys: via, who
-- REDUCERS 2,7
SELECT via, avg(DISTINCT who), count(*), max(page) FROM hits GROUP BY via;
