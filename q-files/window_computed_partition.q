-- Hive's filter for a window's first ranks loses rows on vectors if its partition key is computed.
-- mr: SKIP_FILE
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE bids (lot INT, price INT) STORED AS ORC;
INSERT INTO bids VALUES (1,10),(1,11),(1,12),(2,20),(2,21),(3,30),(4,40),(5,50),(6,60),(6,61);
CREATE TABLE asks (lot INT, price INT) STORED AS ORC;
INSERT INTO asks VALUES (1,9),(7,70),(8,80),(8,81),(9,90);

-- tez: EXPECT_PLAN Cell Window Operator
-- REDUCERS 1,3
SELECT * FROM (
  SELECT coalesce(b.lot, a.lot) AS lot, b.price,
    rank() OVER (PARTITION BY coalesce(b.lot, a.lot) ORDER BY b.price DESC) AS place
  FROM bids b FULL JOIN asks a ON b.lot = a.lot AND b.price = a.price
) t WHERE place <= 1;
