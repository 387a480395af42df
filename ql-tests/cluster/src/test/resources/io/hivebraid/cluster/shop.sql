CREATE EXTERNAL TABLE sales STORED AS ORC AS
SELECT id, id % 400 AS shop, id % 13 AS qty, concat('card-', id % 90) AS card
FROM (SELECT posexplode(split(space(19999), ' ')) AS (id, blank)) ids;

CREATE EXTERNAL TABLE shops STORED AS ORC AS
SELECT DISTINCT shop, concat('city-', shop % 6) AS city FROM sales;

CREATE EXTERNAL TABLE edges STORED AS ORC AS
SELECT DISTINCT id % 199 AS src, id * id % 1009 % 199 AS dst FROM sales WHERE id < 3000;
