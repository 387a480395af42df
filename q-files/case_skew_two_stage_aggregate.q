-- The two stages of a skew-spreading aggregate may share a reducer, but both have to run.
-- SORT_QUERY_RESULTS
SET hive.groupby.skewindata=true;
SET mapreduce.job.reduces=3;
SET hive.optimize.reducededuplication.min.reducer=1;
CREATE TABLE harvest (farm INT, crop STRING, picker STRING, kg INT);
INSERT INTO harvest VALUES (1,'fig','p1',5),(1,'fig','p2',5),(1,'pear','p1',7),(1,'plum','p3',2),(1,'kiwi','p3',9),(2,'fig','p1',4),(2,'fig','p1',4),(2,'plum','p2',8),(3,'pear',NULL,1),(3,NULL,'p4',6),(4,'kiwi','p4',NULL),(NULL,'fig','p2',3),(NULL,'pear','p2',11);

-- REDUCERS 1,7
-- tez: EXPECT_PLAN Cell Handover
SELECT farm, count(*) AS n, count(DISTINCT crop) AS kinds FROM harvest GROUP BY farm;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT count(*) AS n, count(DISTINCT picker) AS pickers FROM harvest;
