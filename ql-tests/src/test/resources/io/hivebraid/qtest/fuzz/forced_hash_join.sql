-- Every key has a match, but some meet it on no reducer.
CREATE TABLE numbers STORED AS ORC AS SELECT explode(array(1, 2, 3, 4, 5, 6, 7, 8, 9)) AS k;
SET hive.auto.convert.join=true;
SET hive.optimize.dynamic.partition.hashjoin=true;
SET hive.auto.convert.join.hashtable.max.entries=1;
SET mapreduce.job.reduces=7;
SELECT x.k, count(*) FROM numbers x JOIN numbers y ON x.k = y.k GROUP BY x.k;
