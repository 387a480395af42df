-- Hive gives a join's decimal key the wider type of its partner without a cast, so a sample of it has another form.
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;
SET hive.cbo.enable=false;
SET hivevar:hive.optimize.cell.skew.rows=20;
SET hivevar:hive.optimize.multiway.join=false;
SET mapreduce.job.reduces=4;

CREATE TABLE charges STORED AS ORC AS
SELECT n AS id, CAST(if(n % 10 < 6, 1.5, n) AS DECIMAL(18,2)) AS fee FROM (SELECT posexplode(split(space(599), ' ')) AS (n, blank)) t;
CREATE TABLE tariffs STORED AS ORC AS SELECT id, CAST(id / 2 AS DECIMAL(9,3)) AS fee FROM charges WHERE id < 100;

-- EXPECT_PLAN Cell Join Operator
-- REDUCERS 2,7
SELECT count(*), sum(t.id) FROM charges a JOIN charges b ON a.id = b.id JOIN tariffs t ON a.fee = t.fee;
