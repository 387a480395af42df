-- A lone shuffle runs on cells inside every kind of write. Stock Hive builds its own copy of each table.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;

-- EXPECT_PLAN Cell Join Operator
CREATE TABLE located STORED AS ORC AS SELECT s.item, s.qty, h.city FROM sales s LEFT JOIN shops h ON s.shop = h.shop;

SELECT * FROM located;

SET hive.stats.column.autogather=false;
CREATE TABLE by_item (shop INT, total BIGINT) PARTITIONED BY (item STRING) STORED AS ORC;

-- EXPECT_PLAN Cell Aggregate Operator
INSERT OVERWRITE TABLE by_item SELECT shop, sum(qty), item FROM sales GROUP BY shop, item;

-- Hive now sorts the rows by partition, and keeps one file open at a time.
SET hive.optimize.sort.dynamic.partition.threshold=1;

-- EXPECT_PLAN Cell Aggregate Operator
INSERT INTO by_item SELECT shop, sum(qty), item FROM refunds GROUP BY shop, item;

SELECT * FROM by_item;
