CREATE DATABASE operations;
USE operations;

CREATE TABLE sales STORED AS ORC AS
SELECT id, id % 40 AS shop, id % 7 AS item, id % 13 AS qty, concat('card-', id % 90) AS card
FROM (SELECT posexplode(split(space(1999), ' ')) AS (id, blank)) ids;

CREATE TABLE shops STORED AS ORC AS
SELECT DISTINCT shop, concat('city-', shop % 6) AS city FROM sales;

CREATE TABLE edges STORED AS ORC AS
SELECT DISTINCT id % 23 AS src, id * id % 29 % 23 AS dst FROM sales WHERE id < 200;
