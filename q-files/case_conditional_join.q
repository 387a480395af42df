-- Hash joins that MapReduce chooses or loads by itself, next to fused steps.
-- SORT_QUERY_RESULTS
-- DATASET shop
-- tez: SKIP_FILE
SET hive.auto.convert.join=true;

-- The vectorized map join has its hash table as its first parent, and a Mux below it.
-- EXPECT_PLAN /(?s)Map Join Operator.*Mux Operator.*Execution mode: vectorized/
SELECT city, item, n, rank() OVER (PARTITION BY city ORDER BY n DESC, item) AS place
FROM (SELECT h.city, s.item, count(*) AS n FROM shops h RIGHT JOIN sales s ON h.shop = s.shop GROUP BY h.city, s.item) t;

SET hive.auto.convert.join.noconditionaltask=false;
CREATE TABLE tagged STORED AS ORC AS SELECT named_struct('shop', shop, 'item', item) AS tag, qty FROM refunds;

-- Hive's hash join matches NULLs inside a key, and its shuffle join does not. It picks one at run time.
-- REJECT_PLAN Cell Join Operator
SELECT a.tag, count(*) FROM tagged a JOIN tagged b ON a.tag = b.tag GROUP BY a.tag;
