-- A cycle of four, a clique, and a cycle with a tail.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

-- EXPECT_PLAN multiway join of edges#1, edges#2, edges#3, edges#4
-- CELLS 1,81
SELECT count(*), sum(a.weight + c.weight)
FROM edges a JOIN edges b ON a.dst = b.src JOIN edges c ON b.dst = c.src
JOIN edges d ON c.dst = d.src AND d.dst = a.src;

-- EXPECT_PLAN multiway join of edges#1, edges#2, edges#3, edges#4, edges#5, edges#6
-- REDUCERS 1,7
SELECT count(*), sum(ab.weight + cd.weight)
FROM edges ab JOIN edges bc ON ab.dst = bc.src
JOIN edges ac ON ac.src = ab.src AND ac.dst = bc.dst
JOIN edges cd ON cd.src = bc.dst
JOIN edges ad ON ad.src = ab.src AND ad.dst = cd.dst
JOIN edges bd ON bd.src = ab.dst AND bd.dst = cd.dst;

-- EXPECT_PLAN Multiway Join Operator
-- REJECT_PLAN /Merge Join Operator|Cell Join Operator/
SELECT n.region, count(*)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst
JOIN nodes n ON n.id = s.dst
GROUP BY n.region;
