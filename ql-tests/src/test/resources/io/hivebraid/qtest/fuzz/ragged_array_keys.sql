-- Both tables hold the list ['b'], but the merge join misses it.
CREATE TABLE lists STORED AS ORC AS SELECT explode(array(array('a', 'b'), array('b'))) AS f_array;
CREATE TABLE singles STORED AS ORC AS SELECT array('b') AS f_array;
SET hive.auto.convert.join=false;
SELECT k1 FROM (SELECT f_array AS k1 FROM lists) x JOIN singles y ON k1 = y.f_array;
