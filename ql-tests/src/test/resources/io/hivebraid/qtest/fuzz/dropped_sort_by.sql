-- The list should be c, b, a.
CREATE TABLE letters (k INT, v STRING) STORED AS ORC;
INSERT INTO letters VALUES (1, 'b'), (1, 'a'), (1, 'c');
SELECT k, collect_list(v) FROM (SELECT k, v FROM letters DISTRIBUTE BY k SORT BY k, v DESC) s GROUP BY k;
