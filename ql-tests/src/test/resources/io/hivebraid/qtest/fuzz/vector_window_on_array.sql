CREATE TABLE pairs (k INT, v INT) STORED AS ORC;
INSERT INTO pairs VALUES (1, 2), (1, 3);
SELECT k, row_number() OVER (PARTITION BY k ORDER BY v, array(v + 1)) FROM pairs;
