-- A star and a snowflake around the edges.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

-- EXPECT_PLAN /replication: .*edges x1\b/
-- REJECT_PLAN /Merge Join Operator|Cell Join Operator/
-- CELLS 1,16,1000
SELECT w.label, a.region, count(*), min(b.name)
FROM edges e JOIN nodes a ON e.src = a.id JOIN nodes b ON e.dst = b.id JOIN weights w ON e.weight = w.id
GROUP BY w.label, a.region;

-- EXPECT_PLAN Multiway Join Operator
-- REJECT_PLAN /Merge Join Operator|Cell Join Operator/
-- REDUCERS 1,7
SELECT ra.name, rb.zone, count(*), sum(e.weight)
FROM edges e JOIN nodes a ON e.src = a.id JOIN nodes b ON e.dst = b.id
JOIN regions ra ON a.region = ra.id JOIN regions rb ON b.region = rb.id
GROUP BY ra.name, rb.zone;
