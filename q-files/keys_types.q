-- Every type as a key, with Hive's own equality, and as a value.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE TABLE typed STORED AS ORC AS
SELECT qty > 4 AS flag, CAST(shop AS TINYINT) AS tiny, shop * 10000000000 AS big, item, CAST(item AS CHAR(5)) AS padded,
  CAST(item AS VARCHAR(2)) AS clipped, CAST(item AS BINARY) AS bytes, price, CAST(price * 1e20 AS DECIMAL(38,10)) AS wide,
  sold, CAST(concat(sold, ' 01:02:03.123456789') AS TIMESTAMP) AS stamp, array(shop, 1) AS list,
  named_struct('shop', shop, 'item', item) AS pair, map('qty', qty) AS lookup, CAST(price AS FLOAT) AS single,
  CAST(price AS DOUBLE) AS twice, qty
FROM sales;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT flag, count(*) AS n FROM typed GROUP BY flag) g ON t.flag = g.flag;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT tiny, count(*) AS n FROM typed GROUP BY tiny) g ON t.tiny = g.tiny;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT big, count(*) AS n FROM typed GROUP BY big) g ON t.big = g.big;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT item, count(*) AS n FROM typed GROUP BY item) g ON t.item = g.item;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT padded, count(*) AS n FROM typed GROUP BY padded) g ON t.padded = g.padded;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT clipped, count(*) AS n FROM typed GROUP BY clipped) g ON t.clipped = g.clipped;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT bytes, count(*) AS n FROM typed GROUP BY bytes) g ON t.bytes = g.bytes;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT price, count(*) AS n FROM typed GROUP BY price) g ON t.price = g.price;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT wide, count(*) AS n FROM typed GROUP BY wide) g ON t.wide = g.wide;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT sold, count(*) AS n FROM typed GROUP BY sold) g ON t.sold = g.sold;

-- EXPECT_PLAN Demux Operator
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT stamp, count(*) AS n FROM typed GROUP BY stamp) g ON t.stamp = g.stamp;

-- EXPECT_PLAN shuffles after: 1
SELECT list, max(n) FROM (SELECT list, pair, count(*) AS n FROM typed GROUP BY list, pair) g GROUP BY list;

-- Every type as a value.
-- EXPECT_PLAN shuffles after: 1
SELECT t.*, g.n FROM typed t JOIN (SELECT tiny, count(*) AS n FROM typed GROUP BY tiny) g ON t.tiny = g.tiny WHERE t.qty > 4;

-- EXPECT_PLAN a key is FLOAT or DOUBLE
-- REJECT_PLAN Demux
SELECT count(*), sum(t.qty * g.n) FROM typed t JOIN (SELECT twice, count(*) AS n FROM typed GROUP BY twice) g ON t.twice = g.twice;
