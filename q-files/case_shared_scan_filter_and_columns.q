-- Lost rows or columns: a merged scan keeps the filter or column list of only one reader.
-- SORT_QUERY_RESULTS
SET hive.optimize.index.filter=true;
SET hive.auto.convert.join=false;
CREATE TABLE meter (site INT, watts INT, note STRING) STORED AS ORC;
INSERT INTO meter VALUES (1,5,'low'),(2,6,'low');
INSERT INTO meter VALUES (1,900,'high'),(3,950,'high');

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT a.site, a.note, b.watts FROM meter a LEFT JOIN (SELECT site, watts FROM meter WHERE watts > 800) b ON a.site = b.site;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT a.site, a.total, b.files FROM (SELECT site, sum(watts) AS total FROM meter GROUP BY site) a JOIN (SELECT site, count(INPUT__FILE__NAME) AS files FROM meter GROUP BY site) b ON a.site = b.site;
