-- Decimal arithmetic in longs and memoized functions, on their way into columns and elsewhere.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE TABLE lines STORED AS ORC AS
SELECT shop, sold, qty, CAST(price AS DECIMAL(12,2)) AS price, CAST(qty / 100 AS DECIMAL(12,2)) AS tax FROM sales
UNION ALL SELECT 8, DATE '0001-01-01', 1, 9999999999.99, 9999999999.99 FROM shops WHERE shop = 7;

-- Shop 8 does not fit in a long. The second sum has 38 digits.
-- EXPECT_PLAN partial aggregate:
-- REDUCERS 1,3
SELECT shop, sum(price * (1 - tax)), sum(price * (1 - tax) * (1 + tax)), max(qty * price) FROM lines GROUP BY shop;

-- EXPECT_PLAN partial aggregate:
SELECT shop, sum(price * (1 - tax)), sum(price * (1 - tax) * (1 + tax)), max(qty * price) FROM lines WHERE shop < 8 GROUP BY shop;

-- One product is a key, and is also read by another expression.
-- EXPECT_PLAN Demux Operator
SELECT net, count(*), sum(abs(net)) FROM (SELECT price * tax AS net FROM lines WHERE shop < 8) t GROUP BY net;

-- After a join the operands are objects, and a condition chooses among the results.
-- EXPECT_PLAN Cell Join Operator
SELECT l.qty, if(r.qty > 1, l.price * l.tax - r.qty, l.price * l.price) FROM lines l LEFT JOIN refunds r ON l.shop = r.shop;

-- EXPECT_PLAN Demux Operator
SELECT year(sold), month(date_add(sold, 30)), count(*) FROM lines WHERE day(sold) < 5 OR weekofyear(sold) > 1
GROUP BY year(sold), month(date_add(sold, 30));

-- Functions that have no vector form, as a key and in the filter that Hive adds for it.
-- EXPECT_PLAN Cell Join Operator
SELECT concat('S-', l.shop), translate(r.item, 'te', 'pl'), count(*) FROM lines l JOIN refunds r ON concat('S-', l.shop) = concat('S-', r.shop)
GROUP BY concat('S-', l.shop), translate(r.item, 'te', 'pl');

-- NULL makes concat NULL, and concat_ws leaves it out.
-- EXPECT_PLAN Cell Aggregate Operator
SELECT concat(item, '/', shop, '/', -qty), concat_ws('–', item, CAST(shop AS STRING)), count(*) FROM refunds
GROUP BY concat(item, '/', shop, '/', -qty), concat_ws('–', item, CAST(shop AS STRING));

-- Hive 3 computes a widening cast of a computed value in a sink and in an aggregate, but not in a projection.
SET hive.cbo.enable=false;
-- EXPECT_PLAN Cell Aggregate Operator
SELECT CAST(shop + 1 AS BIGINT), sum(CAST(CAST(qty * 2 AS INT) AS BIGINT)), count(DISTINCT +(qty + 1)) FROM lines GROUP BY CAST(shop + 1 AS BIGINT);

SET hive.map.aggr=false;
-- EXPECT_PLAN Cell Aggregate Operator
SELECT shop, percentile(CAST(pmod(qty, 4) AS BIGINT), 0.5) FROM lines GROUP BY shop;

-- EXPECT_PLAN Cell Join Operator
SELECT l.qty, r.qty FROM lines l JOIN refunds r ON CAST(l.shop + 1 AS BIGINT) = CAST(r.shop * 2 AS BIGINT);
