-- Wrong ranks: two shuffles that differ only in NULL ordering are treated as the same.
-- SORT_QUERY_RESULTS
CREATE TABLE lap (heat INT, bib INT, secs INT);
INSERT INTO lap VALUES (1,1,50),(1,2,NULL),(1,3,40),(2,4,NULL),(2,5,70),(3,6,60);

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT 'early' AS side, bib, rank() OVER (PARTITION BY heat ORDER BY secs ASC NULLS FIRST) AS place FROM lap UNION ALL SELECT 'late' AS side, bib, rank() OVER (PARTITION BY heat ORDER BY secs ASC NULLS LAST) AS place FROM lap;
