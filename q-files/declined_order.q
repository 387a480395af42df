-- Cells lose the order of the shuffles that they replace.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

-- EXPECT_PLAN a TRANSFORM script may rely on its order
SELECT shop, count(*) FROM (
  SELECT TRANSFORM (s.shop) USING 'cat' AS (shop INT) FROM sales s JOIN shops h ON s.shop = h.shop) t GROUP BY shop;

-- The lists keep the order of the SORT BY.
-- REDUCERS 1,7
SELECT t.shop, t.items, h.city
FROM (SELECT shop, collect_list(item) AS items FROM (SELECT shop, item FROM sales DISTRIBUTE BY shop SORT BY shop, item DESC) sorted
      GROUP BY shop) t
JOIN shops h ON t.shop = h.shop;

-- Hive folds the ORDER BY into the aggregate's shuffle.
SET hive.optimize.reducededuplication.min.reducer=1;
-- REDUCERS 1,7
SELECT s.shop, s.item, count(*) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, s.item ORDER BY s.shop, s.item;

-- The same after a UNION ALL, whose operators Hive copies.
-- REDUCERS 1,7
SELECT shop, item, count(*) FROM (
  SELECT s.shop, s.item FROM sales s JOIN shops h ON s.shop = h.shop
  UNION ALL SELECT r.shop, r.item FROM refunds r JOIN shops h ON r.shop = h.shop) u
GROUP BY shop, item ORDER BY shop, item;

-- Declining the first group leaves the second free to fuse.
-- EXPECT_PLAN a key is not deterministic
-- EXPECT_PLAN Demux Operator
SELECT -1, sum(n) FROM (SELECT slot, count(*) AS n FROM (SELECT floor(rand() * 3) + 1 AS slot FROM sales) r GROUP BY slot) g
JOIN shops h ON g.slot = h.shop
UNION ALL
SELECT r.shop, count(*) FROM refunds r JOIN nothing n ON r.shop = n.shop GROUP BY r.shop;

-- Hive hashes a BINARY key with the stale bytes in its buffer, so is right only with one reducer.
SET mapreduce.job.reduces=1;
-- EXPECT_PLAN a later shuffle on a BINARY key
SELECT count(*) FROM (
  SELECT unhex(md5(min(s.item))) AS digest FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop) firsts
JOIN (SELECT unhex(md5(item)) AS digest FROM sales) later ON firsts.digest = later.digest;

-- Hive drops these SORT BYs, and its one reducer for the step before gives their order all the same.
SET hive.optimize.reducededuplication=false;
-- tez: EXPECT_PLAN an aggregate such as collect_list relies on its order
SELECT shop, collect_list(item) FROM (SELECT DISTINCT shop, item FROM sales DISTRIBUTE BY shop SORT BY shop, item) sorted GROUP BY shop;

-- tez: EXPECT_PLAN an aggregate such as collect_list relies on its order
SELECT item, collect_list(shop) FROM (SELECT s.item, s.shop FROM sales s JOIN shops h ON s.shop = h.shop SORT BY shop) sorted GROUP BY item;
