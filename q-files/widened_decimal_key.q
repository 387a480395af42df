-- Hive widens a decimal key without a cast. On vectors its map join then shifts the point of a key that has several matches.
-- SORT_QUERY_RESULTS
-- mr: SKIP_FILE
SET hive.auto.convert.join=true;
CREATE TABLE readings STORED AS ORC AS
SELECT CAST(n / 2 AS DECIMAL(5,1)) AS level, n FROM (SELECT posexplode(split(space(59), ' ')) AS (n, blank)) t;
CREATE TABLE alarms (level DECIMAL(18,2), name STRING) STORED AS ORC;
INSERT INTO alarms VALUES (1.5, 'low'), (1.5, 'low again'), (2.5, 'high');

-- REJECT_PLAN broadcast join
SELECT r.level, r.n, a.name FROM readings r JOIN alarms a ON r.level = a.level;

-- REJECT_PLAN broadcast join
SELECT r.level, r.n, a.name FROM readings r LEFT JOIN alarms a ON r.level = a.level WHERE r.n < 7;

-- The join stays where it is, although what it is sent is grouped on its key.
SELECT r.level, count(*) FROM readings r
JOIN (SELECT level, name FROM alarms GROUP BY level, name) a ON r.level = a.level GROUP BY r.level;

-- The narrow key is not output.
-- EXPECT_PLAN broadcast join
SELECT a.level, r.n, a.name FROM readings r JOIN alarms a ON r.level = a.level;

-- EXPECT_PLAN broadcast join
SELECT r.level, r.n, a.name FROM readings r JOIN alarms a ON CAST(r.level AS DECIMAL(18,2)) = a.level;

-- Behind a step, Hive's row-mode reducer keeps the right values.
-- EXPECT_PLAN Cell Aggregate Operator
SELECT r.level, r.middle, a.name FROM (SELECT n, max(level) AS level, percentile(n, 0.5) AS middle FROM readings GROUP BY n) r
JOIN alarms a ON r.level = a.level;
