-- What follows a join may go on naming the old type of a widened decimal key. Rows compute with the new type and vectors with the old.
-- SORT_QUERY_RESULTS
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;
CREATE TABLE fees (id BIGINT, fee DECIMAL(9,3)) STORED AS ORC;
INSERT INTO fees VALUES (1, 1.5), (2, 2), (7, 7.125);
CREATE TABLE prices (price DECIMAL(18,2), n INT) STORED AS ORC;
INSERT INTO prices VALUES (1.5, 1), (2, 2), (2, 2), (3, 3);

-- EXPECT_PLAN Cell Join Operator
SELECT p.price, CAST(p.price AS STRING), f.fee / 7, concat(f.fee, '') FROM fees f JOIN prices p ON f.fee = p.price;

-- EXPECT_PLAN Cell Join Operator
SELECT f.id FROM fees f JOIN prices p ON f.fee = p.price WHERE length(CAST(p.price AS STRING)) + f.id = 6;

-- EXPECT_PLAN Cell Join Operator
SELECT CAST(p.price AS STRING), sum(p.price / 7), max(p.price) FROM fees f JOIN prices p ON f.fee = p.price GROUP BY CAST(p.price AS STRING);

SET hive.cbo.enable=false;
-- One column is two keys.
-- EXPECT_PLAN Cell Join Operator
SELECT CAST(coalesce(f.id, p.one) AS STRING) FROM fees f FULL JOIN (SELECT price AS one, price AS other FROM prices) p
ON f.id = p.one AND f.fee = p.other;

-- EXPECT_PLAN Cell Join Operator
SELECT p.price, CAST(p.price AS STRING), f.fee / 7 FROM fees f LEFT JOIN prices p ON f.fee = p.price;

-- EXPECT_PLAN Cell Join Operator
SELECT f.id, g.id FROM fees f JOIN prices p ON f.fee = p.price JOIN fees g ON length(CAST(p.price AS STRING)) = g.id + 3;

-- EXPECT_PLAN Cell Aggregate Operator
SELECT CAST(p.price AS STRING), max(CAST(p.price AS STRING)), count(*) FROM fees f JOIN prices p ON f.fee = p.price GROUP BY p.price;

-- Either side of a map join, in a reducer that Hive runs row by row.
SET hive.cbo.enable=true;
SET hive.auto.convert.join=true;
-- EXPECT_PLAN Cell Aggregate Operator
SELECT CAST(p.price AS STRING), f.fee / 7, f.middle
FROM (SELECT max(fee) AS fee, percentile(id, 0.5) AS middle FROM fees GROUP BY id) f LEFT JOIN prices p ON f.fee = p.price;

SET hive.optimize.dynamic.partition.hashjoin=true;
SET hive.auto.convert.join.noconditionaltask.size=1;
SELECT p.price, CAST(p.price AS STRING), f.fee / 7 FROM fees f JOIN prices p ON f.fee = p.price;
