CREATE TABLE plain STORED AS ORC AS SELECT explode(array(1, 2, 3, 4, 5, 6, 7, 8)) AS k;
CREATE TABLE old_bucketed (k INT) CLUSTERED BY (k) INTO 3 BUCKETS STORED AS ORC TBLPROPERTIES ('bucketing_version'='1');
INSERT INTO old_bucketed SELECT k FROM plain;
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
SELECT a.k FROM plain a JOIN old_bucketed b ON a.k = b.k;
