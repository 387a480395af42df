-- Wrong totals: aggregates under UNION ALL are fused with the aggregate above them.
-- SORT_QUERY_RESULTS
CREATE TABLE flight (origin STRING, target STRING, seats INT);
INSERT INTO flight VALUES ('n','s',10),('s','n',20),('n','e',30),('e','e',40),('w','n',50),('z','z',60),(NULL,'s',70);

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT town, sum(moved) AS net FROM (SELECT origin AS town, -sum(seats) AS moved FROM flight GROUP BY origin UNION ALL SELECT target AS town, sum(seats) AS moved FROM flight GROUP BY target) u GROUP BY town;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT town, count(*) AS parts, max(moved) AS most FROM (SELECT origin AS town, sum(seats) AS moved FROM flight GROUP BY origin UNION ALL SELECT target AS town, CAST(seats AS BIGINT) AS moved FROM flight) u GROUP BY town;
