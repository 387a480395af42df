-- TPC-H Q17: one scan of lineitem, and one reducer for its aggregate and both joins.
-- DATASET trade
SET hive.auto.convert.join=false;
-- The partial aggregate would shrink this small table, and stay.
SET hive.map.aggr=false;

EXPLAIN
SELECT sum(o.l_extendedprice) / 7.0 AS avg_yearly
FROM (SELECT l_partkey, 0.2 * avg(l_quantity) AS small FROM lineitem GROUP BY l_partkey) i
JOIN (SELECT l_partkey, l_quantity, l_extendedprice FROM lineitem JOIN part ON p_partkey = l_partkey) o
  ON o.l_partkey = i.l_partkey
WHERE o.l_quantity < i.small;

SET hive.map.aggr=true;
-- EXPECT_PLAN shuffles after: 2
-- REDUCERS 1,2,7
-- CELLS 1,16,1000
SELECT sum(o.l_extendedprice) / 7.0 AS avg_yearly
FROM (SELECT l_partkey, 0.2 * avg(l_quantity) AS small FROM lineitem GROUP BY l_partkey) i
JOIN (SELECT l_partkey, l_quantity, l_extendedprice FROM lineitem JOIN part ON p_partkey = l_partkey) o
  ON o.l_partkey = i.l_partkey
WHERE o.l_quantity < i.small;
