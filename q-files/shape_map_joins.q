-- Hash joins: broadcast ones between fused steps, and dynamically partitioned ones.
-- SORT_QUERY_RESULTS
-- DATASET shop
SET hive.auto.convert.join=false;

SET hive.auto.convert.join=true;
SET hive.auto.convert.join.noconditionaltask.size=100000;
-- hive3: USE_SETTING hive.convert.join.bucket.mapjoin.tez=false since Hive takes an aggregate for buckets, and loses rows.
CREATE TABLE big STORED AS ORC AS SELECT * FROM sales;
ALTER TABLE big UPDATE STATISTICS SET ('numRows'='10000000', 'rawDataSize'='1000000000');
SET hive.stats.fetch.column.stats=false;
-- At that size, each of its few shops would be a hot key.
SET hivevar:hive.optimize.cell.skew=false;

-- tez: EXPECT_PLAN /(?s)Demux Operator.*Map Join Operator.*Cell Handover/
-- REDUCERS 1,7
SELECT a.shop, count(*), sum(r.qty) FROM (SELECT shop, item, sum(qty) AS total FROM big GROUP BY shop, item) a
LEFT JOIN refunds r ON a.total = r.qty GROUP BY a.shop;

SET hive.optimize.dynamic.partition.hashjoin=true;
SET hive.auto.convert.join.noconditionaltask.size=1000000000;
SET hive.auto.convert.join.hashtable.max.entries=1;
-- tez: EXPECT_PLAN shuffles after: 1
-- REDUCERS 1,7
SELECT a.shop, count(*), sum(b.qty) FROM big a JOIN big b ON a.shop = b.shop GROUP BY a.shop;

-- Hive's own plan for the join above is a partitioned hash join. It loses rows with several
-- reducers, so only the plan is looked at.
SET hivevar:hive.optimize.correlation.mode=advise;
-- tez: EXPECT_PLAN DynamicPartitionHashJoin: true
SELECT a.shop, count(*) FROM big a JOIN big b ON a.shop = b.shop GROUP BY a.shop HAVING count(*) < 0;
