-- The key 'a' is hashed with the rest of a longer one, so that its rows reach several reducers.
CREATE TABLE blobs (f_binary BINARY) STORED AS ORC;
INSERT INTO blobs SELECT CAST(line AS BINARY)
FROM (SELECT explode(array('a', 'abc', 'a', 'abcdefgh', 'a', 'zyxwvutsrqponmlkj', 'a')) AS line) l;
SET hive.vectorized.execution.enabled=false;
SET mapreduce.job.reduces=7;
SELECT hex(f_binary), count(*) OVER (PARTITION BY f_binary) FROM blobs;
