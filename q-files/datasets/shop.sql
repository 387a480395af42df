-- Small tables with NULL keys, duplicate rows, and keys that only one side has.
CREATE TABLE sales (shop INT, item STRING, sold DATE, qty INT, price DECIMAL(8,2)) STORED AS ORC;
INSERT INTO sales VALUES
  (1, 'tea', '2024-01-01', 2, 3.50), (1, 'tea', '2024-01-01', 2, 3.50), (1, 'jam', '2024-01-02', 5, 4.25),
  (1, 'rye', '2024-01-03', NULL, 2.00), (2, 'tea', '2024-01-01', 7, 3.50), (2, 'fig', '2024-01-04', 1, 9.99),
  (3, 'jam', '2024-01-02', 4, 4.25), (3, NULL, NULL, 6, NULL), (4, 'rye', '2024-01-05', 3, 2.00),
  (5, 'fig', '2024-01-04', 9, 10.00), (5, 'tea', '2024-01-06', 8, -1.00), (NULL, 'tea', '2024-01-01', 10, 3.50),
  (NULL, NULL, '2024-01-07', 11, 0.00);

CREATE TABLE refunds (shop INT, item STRING, qty INT) STORED AS ORC;
INSERT INTO refunds VALUES
  (1, 'tea', 1), (1, 'jam', 5), (2, 'fig', 1), (2, 'fig', 2), (3, NULL, 3), (6, 'tea', 4), (NULL, 'tea', 6);

CREATE TABLE shops (shop INT, city STRING) STORED AS ORC;
INSERT INTO shops VALUES (1, 'Oslo'), (2, 'Oslo'), (3, 'Lima'), (5, NULL), (7, 'Pune'), (NULL, 'Graz');

CREATE TABLE nothing (shop INT, item STRING, qty INT) STORED AS ORC;
