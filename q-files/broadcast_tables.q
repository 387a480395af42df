-- A vectorized map join probes Braid's table, with or without a shuffle.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- mr: SKIP_FILE
SET hive.auto.convert.join=true;

-- Keys repeat on both sides, and each side has a NULL key.
-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty, r.item, r.qty FROM sales s JOIN refunds r ON s.shop = r.shop;

-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty FROM sales s JOIN refunds r ON s.shop = r.shop;

-- EXPECT_PLAN kind: broadcast join
SELECT s.shop, s.qty, r.item FROM sales s LEFT JOIN refunds r ON s.shop = r.shop AND s.qty > 2;

-- EXPECT_PLAN kind: broadcast join
SELECT shop, qty FROM sales s WHERE EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop);

-- EXPECT_PLAN kind: broadcast join
SELECT shop, qty FROM sales s WHERE NOT EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop);

-- An empty table.
-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, n.item FROM sales s LEFT JOIN nothing n ON s.shop = n.shop WHERE s.qty > 8;

-- A date key, and an aggregate on cells after it.
-- EXPECT_PLAN kind: broadcast join
SELECT s.item, count(*), max(t.price) FROM sales s JOIN (SELECT * FROM sales WHERE qty > 6) t ON s.sold = t.sold GROUP BY s.item;

-- Two joins may share one table.
-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, a.city, b.city FROM sales s JOIN shops a ON s.shop = a.shop JOIN shops b ON s.qty = b.shop;

-- The operator that runs is Braid's, and takes batches.
SET hive.explain.user=false;
EXPLAIN VECTORIZATION ONLY OPERATOR SELECT s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop;

-- Strings, decimals and several keys, with each kind of join.
-- EXPECT_PLAN kind: broadcast join
SELECT s.item, s.qty, r.item, r.qty FROM sales s LEFT JOIN refunds r ON s.item = r.item AND s.qty > 2;

-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, r.shop, r.item, r.qty FROM sales s LEFT JOIN refunds r ON s.shop = r.shop AND s.item = r.item;

-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, s.item FROM sales s JOIN refunds r ON s.shop + 1 = r.shop + 1 AND upper(s.item) = upper(r.item);

-- EXPECT_PLAN kind: broadcast join
SELECT qty FROM sales s WHERE EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop AND r.item = s.item);

-- EXPECT_PLAN kind: broadcast join
SELECT qty FROM sales s WHERE NOT EXISTS (SELECT 1 FROM refunds r WHERE r.shop = s.shop AND r.item = s.item);

CREATE TABLE offers STORED AS ORC AS
SELECT CAST(item AS CHAR(5)) AS padded, CAST(item AS VARCHAR(2)) AS clipped, price, qty FROM sales WHERE qty > 5;

-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, o.qty, o.price FROM sales s JOIN offers o ON s.price = o.price;

-- EXPECT_PLAN kind: broadcast join
SELECT s.qty, o.qty FROM sales s JOIN offers o ON CAST(s.item AS CHAR(5)) = o.padded AND CAST(s.item AS VARCHAR(2)) = o.clipped;

-- A key with more matches than a batch has rows.
CREATE TABLE many STORED AS ORC AS
SELECT 'tea' AS item, n FROM (SELECT posexplode(split(space(1500), ' ')) AS (n, blank)) t;
CREATE TABLE wider STORED AS ORC AS SELECT s.item, s.qty + m.n AS qty, repeat('x', 200) AS filler FROM sales s, many m WHERE m.n < 200;

-- EXPECT_PLAN kind: broadcast join
SELECT s.item, count(*), count(m.n), sum(s.qty * m.n), max(length(s.filler)) FROM wider s LEFT JOIN many m ON s.item = m.item GROUP BY s.item;

-- Values of every plain type on both sides, for keys with no match, one and several.
CREATE TABLE typed STORED AS ORC AS
SELECT k, v, v > 4 AS flag, CAST(v / 3 AS FLOAT) AS single, -v / 7 AS wide, CAST(v / 4 AS DECIMAL(5,2)) AS cents,
  CAST(v * 1234567890123456789.5 AS DECIMAL(30,3)) AS huge, repeat('é', v) AS text, CAST(v AS CHAR(3)) AS padded,
  CAST(v * 111 AS VARCHAR(2)) AS clipped, CAST(CAST(v AS STRING) AS BINARY) AS bytes, date_add(DATE '1969-12-28', v) AS day,
  CAST(concat('2001-02-03 04:05:06.00000000', v) AS TIMESTAMP) AS moment
FROM (SELECT inline(array(struct(1, 0), struct(2, CAST(NULL AS INT)), struct(3, 5), struct(4, 1), struct(4, CAST(NULL AS INT)), struct(4, 9),
  struct(CAST(NULL AS INT), 2), struct(6, 7))) AS (k, v)) t;

-- EXPECT_PLAN kind: broadcast join
SELECT a.k, b.* FROM typed a LEFT JOIN (SELECT * FROM typed WHERE k < 4) b ON a.k = b.k;

-- EXPECT_PLAN kind: broadcast join
SELECT a.k, b.* FROM typed a JOIN (SELECT * FROM typed WHERE k < 4) b ON a.k - 3 = b.k;

-- EXPECT_PLAN kind: broadcast join
-- hive3: STOCK_FAILS Its vectorized outer join takes a scratch column of longs for one of decimals.
SELECT * FROM typed a LEFT JOIN typed b ON a.k + 1 = b.k;

-- A floating-point key keeps Hive's table.
-- REJECT_PLAN kind: broadcast join
SELECT count(*) FROM sales s JOIN refunds r ON CAST(s.qty AS DOUBLE) = sqrt(r.qty);

SET hive.optimize.cell.broadcast=false;
-- EXPECT_PLAN rewritten: false
SELECT s.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop WHERE s.qty > 6;
