-- Conditions and values between the joins, and inputs that are not scans.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

-- EXPECT_PLAN Multiway Join Operator
-- CELLS 1,64
SELECT count(*), sum(r.weight)
FROM edges r JOIN edges s ON r.dst = s.src AND r.weight < s.weight
JOIN edges t ON s.dst = t.src AND r.weight + t.weight > 9;

-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(p.total * t.weight), max(p.path)
FROM (SELECT r.weight + s.weight AS total, concat(r.src, '>', s.src) AS path, s.dst
      FROM edges r JOIN edges s ON r.dst = s.src WHERE r.src <> s.dst) p
JOIN edges t ON p.dst = t.src;

-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(o.degree * i.degree)
FROM (SELECT src, count(*) AS degree FROM edges GROUP BY src) o
JOIN edges e ON o.src = e.src
JOIN (SELECT dst, count(*) AS degree FROM edges GROUP BY dst) i ON e.dst = i.dst;

-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(u.amount)
FROM (SELECT dst AS id, weight AS amount FROM edges UNION ALL SELECT id, region FROM nodes) u
JOIN edges s ON u.id = s.src JOIN nodes n ON s.dst = n.id;

-- The next step shuffles again, although its key is one of the grid's.
-- EXPECT_PLAN Multiway Join Operator
-- REDUCERS 1,7
SELECT t.src, count(*)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src
WHERE t.src < 5
GROUP BY t.src;

-- A group ends at an outer join, and still runs below it.
-- EXPECT_PLAN multiway join of edges#1, edges#2, edges#3
SELECT count(*), count(n.name)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst
LEFT JOIN nodes n ON n.id = r.weight + s.weight + t.weight;

-- The result of an outer join is an input like any other.
-- EXPECT_PLAN Multiway Join Operator
-- EXPECT_PLAN /(?i)left outer join/
SELECT count(*), count(n.name)
FROM edges r LEFT JOIN nodes n ON n.id = r.dst
JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst;
