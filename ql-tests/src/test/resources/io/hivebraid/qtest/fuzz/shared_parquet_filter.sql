-- The left row with a NULL key is lost. Whose filter wins depends on the hashes of the aliases.
CREATE TABLE tags (tag STRING, n INT) STORED AS PARQUET;
INSERT INTO tags VALUES ('a', 1);
INSERT INTO tags SELECT CAST(NULL AS STRING), 2;
SET hive.execution.engine=mr;
SET hive.auto.convert.join=false;
SELECT r5.n, r6.n FROM tags r5 LEFT JOIN tags r6 ON r5.tag = r6.tag;
