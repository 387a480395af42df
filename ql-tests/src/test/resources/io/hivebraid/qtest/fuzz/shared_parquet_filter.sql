-- The left row with a NULL key is lost.
CREATE TABLE tags (tag STRING, n INT) STORED AS PARQUET;
INSERT INTO tags VALUES ('a', 1);
INSERT INTO tags SELECT CAST(NULL AS STRING), 2;
SET hive.execution.engine=mr;
SET hive.auto.convert.join=false;
SELECT x.n, y.n FROM tags x LEFT JOIN tags y ON x.tag = y.tag;
