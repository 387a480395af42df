-- Hive runs the first query's product on vectors, and the second one's HAVING row by row.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE price (shop INT, x FLOAT, d DOUBLE) STORED AS ORC;
INSERT INTO price VALUES (1,9.99,0.5),(1,1.1,CAST('NaN' AS DOUBLE)),(1,2.7,0.25),(2,9.99,0.5),(2,0.3,0.75);
CREATE TABLE shop (shop INT, name STRING) STORED AS ORC;
INSERT INTO shop VALUES (1,'a'),(2,'b');

-- EXPECT_PLAN Demux Operator
SELECT p.shop, p.x, CAST(max(p.x) OVER (PARTITION BY p.shop) * p.x AS DOUBLE) FROM price p JOIN shop h ON p.shop = h.shop;

-- EXPECT_PLAN Demux Operator
SELECT shop, percentile(shop, 0.5) FROM price GROUP BY shop HAVING max(d) > 1 UNION ALL SELECT shop, sum(d) FROM price GROUP BY shop;
