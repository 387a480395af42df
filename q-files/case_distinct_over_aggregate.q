-- Wrong DISTINCT aggregates: the shuffle that sorted the distinct values is merged away.
-- SORT_QUERY_RESULTS
CREATE TABLE harvest (farm INT, crop STRING, picker STRING, kg INT);
INSERT INTO harvest VALUES (1,'fig','p1',5),(1,'fig','p2',5),(1,'pear','p1',7),(1,'plum','p3',2),(1,'kiwi','p3',9),(2,'fig','p1',4),(2,'fig','p1',4),(2,'plum','p2',8),(3,'pear',NULL,1),(3,NULL,'p4',6),(4,'kiwi','p4',NULL),(NULL,'fig','p2',3),(NULL,'pear','p2',11);

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT farm, count(DISTINCT picker) AS pickers, sum(DISTINCT kg) AS weights FROM (SELECT farm, crop, picker, kg FROM harvest GROUP BY farm, crop, picker, kg) s GROUP BY farm;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT farm, count(DISTINCT picker) AS pickers FROM (SELECT farm, crop, picker FROM harvest GROUP BY farm, crop, picker) s GROUP BY farm;
