-- Lost matches: inputs of one shuffle are routed with different hash functions.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
CREATE TABLE shelf_old (sku INT, qty INT) CLUSTERED BY (sku) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
CREATE TABLE shelf_new (sku INT, qty INT) CLUSTERED BY (sku) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='2');
CREATE TABLE price (sku INT, cents INT);
INSERT INTO shelf_old VALUES (1,1),(2,2),(3,3),(4,4),(5,5),(6,6),(7,7),(8,8);
INSERT INTO shelf_new VALUES (1,8),(2,7),(3,6),(4,5),(5,4),(6,3),(7,2),(8,1);
INSERT INTO price VALUES (1,10),(2,20),(3,30),(4,40),(5,50),(6,60),(7,70),(8,80);

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
-- hive3: STOCK_IS_WRONG It hashes the two sides of a join by different versions.
SELECT o.sku, o.q, n.qty FROM (SELECT sku, sum(qty) AS q FROM shelf_old GROUP BY sku) o LEFT JOIN shelf_new n ON o.sku = n.sku;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
-- hive3: STOCK_IS_WRONG It hashes the two sides of a join by different versions.
SELECT o.sku, p.cents FROM shelf_old o JOIN shelf_new n ON o.sku = n.sku JOIN price p ON n.qty = p.sku;
