-- Work that fused steps leave out, and the cases in which they must not.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE TABLE amounts (k INT, cents DECIMAL(9,2), fine DECIMAL(18,15), wide DECIMAL(38,2), tiny DECIMAL(38,30), f DOUBLE) STORED AS ORC;
INSERT INTO amounts VALUES
  (1, 1.50, 1.5, 1.50, 2, 0.0),
  (1, -9999999.99, -999.999999999999999, -999999999999999999999999999999999999.99, -1.5, CAST('-0.0' AS DOUBLE)),
  (1, 9999999.99, 1.499999999999999, 92233720368547758.08, 0, CAST('NaN' AS DOUBLE)),
  (1, 0, NULL, 0, 1.5, NULL),
  (2, NULL, 0, NULL, NULL, 1.0);
-- By itself, since Hive rounds a list of values to one type.
INSERT INTO amounts VALUES (3, 1.50, 1.5, 1.50, 1.500000000000000000000000000001, 1.0);

-- An inner join tests the filter below it, here on decimals of different scales.
-- EXPECT_PLAN residual condition
SELECT a.cents, b.fine FROM amounts a JOIN amounts b ON a.k = b.k WHERE a.cents <= b.fine;

-- EXPECT_PLAN residual condition
SELECT a.wide, b.cents FROM amounts a JOIN amounts b ON a.k = b.k WHERE a.wide > b.cents AND a.tiny <> b.tiny;

-- EXPECT_PLAN residual condition
SELECT a.cents, b.tiny FROM amounts a JOIN amounts b ON a.k = b.k WHERE a.cents >= b.tiny;

-- No decimal type holds both of these.
-- EXPECT_PLAN residual condition
SELECT a.k, a.wide, b.tiny FROM amounts a JOIN amounts b ON a.k = b.k WHERE a.wide < b.tiny;

-- NaN and the two zeros compare as they do row by row.
-- EXPECT_PLAN residual condition
SELECT a.f, b.f FROM amounts a JOIN amounts b ON a.k = b.k WHERE a.f >= b.f;

-- Below an outer join, a filter sees the rows without a match too.
-- REJECT_PLAN residual condition
SELECT a.shop, a.qty, b.qty FROM sales a LEFT JOIN sales b ON a.shop = b.shop WHERE coalesce(b.qty, 20) > a.qty + 4;

-- Where duplicates make no difference, no pairs are made, whichever side is output.
-- EXPECT_PLAN /(left|right) semi/
-- REDUCERS 1,3
SELECT DISTINCT a.shop, a.item FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.item < b.item;

-- EXPECT_PLAN /(left|right) semi/
SELECT b.shop, min(b.sold), max(b.qty) FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.sold < b.sold GROUP BY b.shop;

-- REJECT_PLAN semi
SELECT b.shop, max(b.qty), count(*) FROM sales a JOIN sales b ON a.shop = b.shop WHERE a.sold < b.sold GROUP BY b.shop;

-- REJECT_PLAN semi
SELECT a.shop, max(b.qty - a.qty) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop;

-- A column that an earlier join made equal to the key is as good as the key.
SET hive.merge.nway.joins=false;
-- tez: EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,7
SELECT r.shop, count(*), sum(s.qty)
FROM sales s JOIN refunds r ON s.shop = r.shop JOIN shops h ON s.shop = h.shop GROUP BY r.shop;

-- After an outer join it may be NULL instead.
-- tez: EXPECT_PLAN shuffles after: 2
-- REDUCERS 1,7
SELECT r.shop, count(*), sum(s.qty)
FROM sales s LEFT JOIN refunds r ON s.shop = r.shop LEFT JOIN shops h ON s.shop = h.shop GROUP BY r.shop;

-- An average is divided once, for both its filter and its projection.
-- EXPECT_PLAN _quotient0
SELECT s.shop, s.price, a.usual FROM sales s
JOIN (SELECT shop, avg(price) AS usual FROM sales GROUP BY shop) a ON s.shop = a.shop WHERE s.price <= a.usual;

-- A window that only ranks gets the leading rows and their ties.
-- EXPECT_PLAN ranks kept: 2
-- REDUCERS 1,3
SELECT t.shop, t.price, t.place, t.level
FROM (SELECT shop, price, rank() OVER w AS place, dense_rank() OVER w AS level FROM sales
      WINDOW w AS (PARTITION BY shop ORDER BY price DESC)) t
JOIN shops h ON t.shop = h.shop WHERE t.level < 3;

-- REJECT_PLAN ranks kept
SELECT t.shop, t.price, t.place, t.share
FROM (SELECT shop, price, rank() OVER w AS place, cume_dist() OVER w AS share FROM sales
      WINDOW w AS (PARTITION BY shop ORDER BY price DESC)) t
JOIN shops h ON t.shop = h.shop WHERE t.place = 1;
