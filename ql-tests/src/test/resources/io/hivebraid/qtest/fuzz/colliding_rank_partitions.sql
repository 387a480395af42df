-- Both partitions have a first row, but their keys hash alike.
CREATE TABLE scores (a DECIMAL(9,0), b DECIMAL(9,0), n INT);
INSERT INTO scores VALUES (0, 31, 1), (0, 31, 2), (0, 31, 3), (1, 0, 4);
SET hive.execution.engine=mr;
SELECT a, b, n FROM (SELECT *, rank() OVER (PARTITION BY a, b ORDER BY n) AS place FROM scores) t WHERE place <= 1;
