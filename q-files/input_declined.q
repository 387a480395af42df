-- Input correlation must not merge scans that read different rows.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

SET hive.optimize.shared.work=false;
CREATE TABLE daily (shop INT, qty INT) PARTITIONED BY (day INT) STORED AS ORC;
INSERT INTO daily SELECT shop, qty, nvl(qty, 0) % 2 FROM sales;

-- EXPECT_PLAN they read different partitions
-- EXPECT_PLAN scans after: 2
SELECT shop, sum(qty) FROM daily WHERE day = 0 GROUP BY shop
UNION ALL
SELECT qty, count(*) FROM daily WHERE day = 1 GROUP BY qty;

-- EXPECT_PLAN one of them reads a sample
-- EXPECT_PLAN scans after: 2
SELECT shop, sum(qty) FROM sales TABLESAMPLE (BUCKET 1 OUT OF 2 ON qty) GROUP BY shop
UNION ALL
SELECT qty, count(*) FROM sales GROUP BY qty;

SET hivevar:hive.optimize.correlation.input=false;
-- EXPECT_PLAN hive.optimize.correlation.input is false
-- EXPECT_PLAN scans after: 2
SELECT shop, sum(qty) FROM sales GROUP BY shop
UNION ALL
SELECT qty, count(*) FROM sales GROUP BY qty;
