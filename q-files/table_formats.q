-- Text, Parquet, partitioned and bucketed tables.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE TABLE as_text STORED AS TEXTFILE AS SELECT * FROM sales;
CREATE TABLE as_parquet STORED AS PARQUET AS SELECT * FROM sales;
CREATE TABLE partitioned (shop INT, qty INT) PARTITIONED BY (item STRING) STORED AS ORC;
INSERT INTO partitioned SELECT shop, qty, item FROM sales;
CREATE TABLE bucketed (shop INT, qty INT) CLUSTERED BY (shop) INTO 3 BUCKETS STORED AS ORC;
INSERT INTO bucketed SELECT shop, qty FROM sales;

-- EXPECT_PLAN shuffles after: 1
SELECT a.shop, count(*), sum(b.qty) FROM as_text a JOIN as_text b ON a.shop = b.shop WHERE a.qty > 2 GROUP BY a.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT a.shop, count(*), sum(b.qty) FROM as_parquet a JOIN as_parquet b ON a.shop = b.shop WHERE a.qty > 2 GROUP BY a.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT a.shop, count(*), sum(b.qty) FROM partitioned a JOIN partitioned b ON a.shop = b.shop WHERE a.qty > 2 GROUP BY a.shop;

-- EXPECT_PLAN shuffles after: 1
SELECT a.shop, count(*), sum(b.qty) FROM bucketed a JOIN bucketed b ON a.shop = b.shop WHERE a.qty > 2 GROUP BY a.shop;

-- A partition column as the key.
-- EXPECT_PLAN shuffles after: 1
SELECT a.item, count(*), sum(b.qty) FROM partitioned a JOIN sales b ON a.item = b.item GROUP BY a.item;
