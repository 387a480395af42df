-- The benchmark's other correlated queries, and the reducers that each is left with.
-- DATASET trade
SET hive.auto.convert.join=false;

-- EXPECT_PLAN Demux Operator
-- REDUCERS 7
SELECT c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, sum(l_quantity)
FROM customer, orders, lineitem
WHERE o_orderkey IN (SELECT l_orderkey FROM lineitem GROUP BY l_orderkey HAVING sum(l_quantity) > 300)
  AND c_custkey = o_custkey AND o_orderkey = l_orderkey
GROUP BY c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice
ORDER BY o_totalprice DESC, o_orderdate
LIMIT 100;

-- EXPECT_PLAN Demux Operator
-- REDUCERS 7
SELECT s_name, count(*) AS numwait
FROM supplier, lineitem l1, orders, nation
WHERE s_suppkey = l1.l_suppkey AND o_orderkey = l1.l_orderkey AND o_orderstatus = 'F'
  AND l1.l_receiptdate > l1.l_commitdate
  AND EXISTS (SELECT * FROM lineitem l2 WHERE l2.l_orderkey = l1.l_orderkey AND l2.l_suppkey <> l1.l_suppkey)
  AND NOT EXISTS (SELECT * FROM lineitem l3 WHERE l3.l_orderkey = l1.l_orderkey AND l3.l_suppkey <> l1.l_suppkey
                  AND l3.l_receiptdate > l3.l_commitdate)
  AND s_nationkey = n_nationkey AND n_name = 'SAUDI ARABIA'
GROUP BY s_name
ORDER BY numwait DESC, s_name
LIMIT 100;

-- EXPECT_PLAN Demux Operator
-- REDUCERS 7
WITH hop AS (
  SELECT a.uid, a.ts AS first_ts, min(b.ts) AS last_ts
  FROM clicks a JOIN clicks b ON a.uid = b.uid
  WHERE a.ts < b.ts AND a.category = 1 AND b.category = 2
  GROUP BY a.uid, a.ts),
shortest AS (SELECT uid, max(first_ts) AS first_ts, last_ts FROM hop GROUP BY uid, last_ts),
visit AS (
  SELECT c.uid, s.first_ts, count(*) - 2 AS pages
  FROM clicks c JOIN shortest s ON c.uid = s.uid
  WHERE c.ts BETWEEN s.first_ts AND s.last_ts
  GROUP BY c.uid, s.first_ts)
SELECT count(*), sum(pages) FROM visit;

-- EXPECT_PLAN Demux Operator
-- REDUCERS 7
WITH split AS (
  SELECT a.l_orderkey
  FROM lineitem a JOIN lineitem b ON a.l_orderkey = b.l_orderkey
  WHERE a.l_shipmode <> b.l_shipmode)
SELECT count(DISTINCT l.l_orderkey), sum(l.l_extendedprice)
FROM lineitem l
WHERE l.l_shipdate BETWEEN DATE '1995-01-01' AND DATE '1995-03-01'
  AND l.l_orderkey IN (SELECT l_orderkey FROM split)
  AND l.l_orderkey IN (SELECT r.l_orderkey FROM lineitem r JOIN split s ON r.l_orderkey = s.l_orderkey
                       WHERE r.l_returnflag = 'R');
