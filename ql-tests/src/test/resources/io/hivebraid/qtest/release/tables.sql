-- A small shop and its web site. Every row is made up from its number.
CREATE DATABASE shop;
CREATE DATABASE web;

CREATE TABLE shop.numbers (id INT) STORED AS ORC;
INSERT INTO shop.numbers SELECT high.id * 1000 + low.id
FROM (SELECT posexplode(split(space(599), ' ')) AS (id, blank)) high
LATERAL VIEW posexplode(split(space(999), ' ')) low AS id, blank;

CREATE TABLE shop.orders STORED AS ORC AS
SELECT id, pmod(id * 31, 90000) AS customer, pmod(id * 17, 150000) AS product, id % 4 AS status,
  CAST(id % 9973 / 100 AS DECIMAL(9, 2)) AS price, id % 50 / 1e2 AS discount,
  date_add('2024-01-01', id % 31) AS placed
FROM shop.numbers;
CREATE TABLE shop.customers STORED AS ORC AS
SELECT id, concat('city-', id % 40) AS city FROM shop.numbers WHERE id < 90000;
CREATE TABLE web.clicks STORED AS ORC AS
SELECT pmod(id * 13, 120000) AS visitor, concat('page-', id % 97) AS page, id AS moment,
  date_add('2024-01-01', id % 31) AS clicked
FROM shop.numbers;

CREATE TABLE shop.last_orders (customer INT, id INT, price DECIMAL(9, 2)) PARTITIONED BY (day STRING) STORED AS ORC;
CREATE TABLE shop.bargains (product INT, orders BIGINT) PARTITIONED BY (day STRING) STORED AS ORC;
CREATE TABLE shop.city_sales (city STRING, revenue DECIMAL(19, 2)) PARTITIONED BY (day STRING) STORED AS ORC;
CREATE TABLE shop.by_status (digest STRING) PARTITIONED BY (status INT) STORED AS ORC;
CREATE TABLE web.visits (visitor INT, pages BIGINT, last_moment INT) PARTITIONED BY (day STRING) STORED AS ORC;
