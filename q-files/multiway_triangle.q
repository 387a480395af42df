-- The cycle R(A,B), S(B,C), T(A,C) runs in one shuffle.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

EXPLAIN
SELECT count(*), sum(r.weight * s.weight + t.weight)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst;

-- EXPECT_PLAN Multiway Join Operator
-- REDUCERS 1,2,7
-- CELLS 1,16,1000
SELECT count(*), sum(r.weight * s.weight + t.weight)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst;

-- Repeated edges give repeated rows.
-- EXPECT_PLAN Multiway Join Operator
SELECT r.src, s.src, t.dst
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst
WHERE r.weight = 1 AND s.weight < 2;

SET hive.vectorized.execution.enabled=false;
-- EXPECT_PLAN Multiway Join Operator
SELECT count(*)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst;
