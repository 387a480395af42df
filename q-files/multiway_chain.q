-- Chains, whose ends are copied and whose middle is not.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

-- EXPECT_PLAN replication: edges#1 x4, edges#2 x1, edges#3 x4
-- REDUCERS 1,7
SELECT count(*), sum(r.src * t.dst)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src;

-- EXPECT_PLAN multiway join of edges#1, edges#2, edges#3, edges#4, edges#5
-- CELLS 1,100
SELECT a.weight, count(*), sum(e.dst)
FROM edges a JOIN edges b ON a.dst = b.src JOIN edges c ON b.dst = c.src
JOIN edges d ON c.dst = d.src JOIN edges e ON d.dst = e.src
WHERE a.weight < 3 AND b.weight = 3 AND c.weight = 4 AND d.weight > 6
GROUP BY a.weight;

-- An input that turns out to be empty.
-- EXPECT_PLAN Multiway Join Operator
SELECT count(*)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src
WHERE s.weight + s.src > 100;

-- Hive's hash joins over a shuffle are replaced like its merge joins.
SET hive.auto.convert.join=true;
SET hive.auto.convert.join.noconditionaltask.size=2000;
SET hive.optimize.dynamic.partition.hashjoin=true;
-- tez: EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(r.src * t.dst)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src;

-- With room for every hash table, and no broadcast, both joins are hash joins.
SET hive.auto.convert.join.noconditionaltask.size=1000000000;
SET hive.auto.convert.join.hashtable.max.entries=1;
-- tez: EXPECT_PLAN Multiway Join Operator
-- tez: REJECT_PLAN Map Join Operator
-- hive3: PLANS_OTHERWISE It broadcasts these tables in spite of the limit on entries.
SELECT count(*), sum(r.src * t.dst)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src;
