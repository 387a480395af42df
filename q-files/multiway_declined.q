-- Joins that must not be replicated, and the reason given for each.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

-- Hive joins in the order written.
SET hive.cbo.enable=false;

-- Joins on one key need no grid.
-- REJECT_PLAN Multiway Join Operator
SELECT count(*) FROM edges r JOIN edges s ON r.src = s.src JOIN nodes n ON r.src = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN a multiway join cannot include an outer, semi or anti join
SELECT count(*) FROM edges r LEFT JOIN nodes n ON r.dst = n.id JOIN edges t ON r.src = t.dst;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN a multiway join cannot include an outer, semi or anti join
SELECT count(*) FROM edges r JOIN edges s ON r.dst = s.src LEFT SEMI JOIN nodes n ON s.dst = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN lets NULL match NULL
SELECT count(*) FROM edges r JOIN edges s ON r.dst <=> s.src JOIN nodes n ON s.dst = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN a key is FLOAT or DOUBLE
SELECT count(*) FROM edges r JOIN edges s ON r.dst = s.src
JOIN nodes n ON cast(s.dst AS DOUBLE) = cast(n.id AS DOUBLE);

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN a key is computed from several tables
SELECT count(*) FROM edges r JOIN edges s ON r.dst = s.src JOIN nodes n ON r.src + s.dst = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN might fail or differ if computed earlier
SELECT count(*) FROM edges r JOIN edges s ON r.dst = s.src JOIN nodes n ON abs(s.dst - 9) = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN might differ if it were computed after them
SELECT count(*), max(p.chance) < 1
FROM (SELECT s.dst, rand() AS chance FROM edges r JOIN edges s ON r.dst = s.src) p
JOIN nodes n ON p.dst = n.id;

-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN more than filters and projections stand between the joins
SELECT count(*)
FROM (SELECT dst FROM (SELECT s.dst FROM edges r JOIN edges s ON r.dst = s.src) p
      LATERAL VIEW explode(array(1, 2)) twice AS turn) doubled
JOIN nodes n ON doubled.dst = n.id;

SET hive.optimize.multiway.join=false;
-- REJECT_PLAN Multiway Join Operator
-- EXPECT_PLAN hive.optimize.multiway.join is false
SELECT count(*) FROM edges r JOIN edges s ON r.dst = s.src JOIN nodes n ON s.dst = n.id;
