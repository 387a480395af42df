-- In cost mode, Braid keeps what Hive does well, and says what it assumed without statistics.
-- SORT_QUERY_RESULTS
SET hivevar:hive.optimize.correlation.mode=cost;
SET hive.auto.convert.join=false;
-- Otherwise starting the stages would outweigh the work on these few rows.
SET hivevar:hive.optimize.correlation.cost.vertex.start=0;
SET hivevar:hive.optimize.correlation.cost.job.start=0;

CREATE TABLE sales STORED AS ORC AS
SELECT id, id % 20000 AS item, id % 2 AS shift, id % 50 AS quantity
FROM (SELECT posexplode(split(space(59999), ' ')) AS (id, blank)) ids;

-- EXPECT_PLAN rewritten: true
-- REJECT_PLAN ANALYZE TABLE
SELECT count(*) FROM sales s
JOIN (SELECT item, max(quantity) AS most FROM sales GROUP BY item) m ON s.item = m.item
WHERE s.quantity = m.most;

-- Both inputs shrink a thousandfold before Hive's shuffle, and must do so before a Mux.
-- EXPECT_PLAN /estimated shuffle bytes after: \d{1,4}\b/
SELECT count(*), sum(a.n), sum(b.total)
FROM (SELECT quantity, count(*) AS n FROM sales GROUP BY quantity) a
JOIN (SELECT quantity, sum(id) AS total FROM sales WHERE shift = 0 GROUP BY quantity) b
  ON a.quantity = b.quantity;

-- The windows share only the shift, whose two values would leave most reducers idle.
SET mapreduce.job.reduces=20;
-- EXPECT_PLAN too few to keep 20 reducers busy
-- REJECT_PLAN Cell Handover
SELECT sum(by_item), sum(by_id)
FROM (SELECT count(*) OVER (PARTITION BY shift, item) AS by_item,
             count(*) OVER (PARTITION BY shift, id) AS by_id FROM sales) counted;

-- Nor do as many values as reducers keep them all busy: a hash sends some to the same one.
SET mapreduce.job.reduces=2;
-- EXPECT_PLAN too few to keep 2 reducers busy
-- REJECT_PLAN Cell Handover
SELECT sum(by_item), sum(by_id)
FROM (SELECT count(*) OVER (PARTITION BY shift, item) AS by_item,
             count(*) OVER (PARTITION BY shift, id) AS by_id FROM sales) counted;

-- A fresh partition, with no statistics at all.
SET hive.stats.autogather=false;
CREATE TABLE fresh (item INT, quantity INT) PARTITIONED BY (batch INT) STORED AS ORC;
INSERT INTO fresh PARTITION (batch = 1) SELECT pmod(hash(id * id), 20011), quantity FROM sales;

-- Its shuffles go on cells, but the join is not moved to a coarser key that may have few values.
-- tez: EXPECT_PLAN rewritten: true
-- EXPECT_PLAN which no statistics rule out
-- EXPECT_PLAN /ANALYZE TABLE \S*fresh/
SELECT count(*) FROM fresh s
JOIN (SELECT item, max(quantity) AS most FROM fresh GROUP BY item) m ON s.item = m.item
WHERE s.quantity = m.most;
