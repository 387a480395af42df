-- Hive runs these reducers row by row. Behind a fused step, each expression keeps that value.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE edge (id INT, i INT, b BIGINT, d DOUBLE, s STRING, m DECIMAL(18,2), t TIMESTAMP) STORED AS ORC;
INSERT INTO edge VALUES
  (1, 2147483647, 9223372036854775807, 1E308, ' 12 ', 9999999999999999.99, '0001-01-01 00:00:00'),
  (2, -2147483648, -9223372036854775807, -1E20, 'no', -0.01, '1582-10-10 12:00:00.000000001'),
  (3, 0, 0, 0.1, '', 0, '9999-12-31 23:59:59'),
  (4, NULL, NULL, NULL, NULL, NULL, NULL);

-- EXPECT_PLAN Cell Join Operator
SELECT x.id, x.i + y.i, x.b * y.b, CAST(y.d AS INT), CAST(x.s AS INT), CAST(y.s AS BOOLEAN), x.m * y.m, year(y.t), CAST(x.t AS STRING), count(*)
FROM edge x JOIN edge y ON x.id = y.id
GROUP BY x.id, x.i + y.i, x.b * y.b, CAST(y.d AS INT), CAST(x.s AS INT), CAST(y.s AS BOOLEAN), x.m * y.m, year(y.t), CAST(x.t AS STRING);

-- An overflow wraps before it is compared.
-- EXPECT_PLAN Cell Join Operator
SELECT x.id, count(*) FROM edge x JOIN edge y ON x.id = y.id WHERE x.i + y.i < 0 OR CAST(x.s AS INT) = y.id * 12 GROUP BY x.id;

-- The conditions of an outer join, on either side and on both.
-- EXPECT_PLAN Cell Join Operator
SELECT x.id, count(y.id) FROM edge x LEFT JOIN edge y
ON x.id = y.id AND (CAST(x.s AS INT) = 12 OR CAST(x.s AS BOOLEAN)) AND x.i + y.i <= 0 GROUP BY x.id;

-- EXPECT_PLAN Cell Join Operator
SELECT x.id, count(y.id) FROM edge x FULL JOIN edge y ON x.id = y.id AND CAST(y.d AS INT) > 0 GROUP BY x.id;

-- The length of a STRING has a form of its own for vectors.
CREATE TABLE texts STORED AS ORC AS
SELECT id, if(id = 2, decode(unhex('C3A974C3A9'), 'UTF-8'), s) AS s FROM edge;

-- EXPECT_PLAN Cell Join Operator
-- EXPECT_PLAN vectorized output: true
-- REJECT_PLAN in_row_mode
SELECT x.id, length(x.s), coalesce(length(y.s), -1) FROM texts x JOIN texts y ON x.id = y.id;

-- On vectors, Hive 3 loses rows of grouping sets when it gives up its hash table, which these settings hasten.
SET hive.groupby.mapaggr.checkinterval=5;
SET hive.map.aggr.hash.min.reduction=0.01;
SET hivevar:hive.optimize.cell.aggregate=false;
SET hivevar:hive.optimize.correlation.cells=1;
-- tez: EXPECT_PLAN Cell Join Operator
SELECT x.id, y.s, count(*) FROM edge x JOIN edge y ON x.id = y.id GROUP BY ROLLUP (x.id, y.s);
SET hivevar:hive.optimize.cell.aggregate=true;
SET hivevar:hive.optimize.correlation.cells=0;

SET hive.map.aggr=false;
SET hive.cbo.enable=false;

-- The scan is vectorized, but a sink for DISTINCT calls computes its keys row by row.
-- tez: EXPECT_PLAN in_row_mode
SELECT id, count(DISTINCT CAST(s AS INT)), count(DISTINCT CAST(s AS BOOLEAN)), sum(CAST(s AS INT)) FROM edge GROUP BY id;
