-- A scan on vectors gives a DECIMAL partition column another value than a scan row by row.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE levy (shop INT, due INT) PARTITIONED BY (rate DECIMAL(4,2)) STORED AS ORC;
INSERT INTO levy PARTITION (rate=7.25) VALUES (1,10),(2,20);
INSERT INTO levy PARTITION (rate=19.5) VALUES (1,30),(3,40);
CREATE TABLE owner (shop INT, name STRING) STORED AS ORC;
INSERT INTO owner VALUES (1,'a'),(2,'b'),(3,'c');

-- EXPECT_PLAN Demux Operator
SELECT l.shop, max(l.rate), sum(l.due * l.rate) FROM levy l JOIN owner o ON l.shop = o.shop GROUP BY l.shop;

-- EXPECT_PLAN Demux Operator
-- hive3: STOCK_FAILS Its vectors fail on the maximum of a decimal partition column.
SELECT l.shop, l.due, t.top FROM levy l JOIN (SELECT shop, max(rate) top FROM levy GROUP BY shop) t ON l.shop = t.shop;

-- EXPECT_PLAN Demux Operator
SELECT o.name, t.top, t.kinds FROM owner o JOIN (SELECT shop, max(rate) top, size(collect_set(rate)) kinds FROM levy GROUP BY shop) t ON o.shop = t.shop;
