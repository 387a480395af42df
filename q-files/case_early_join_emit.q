-- Wrong rows: a join emits early inside a key group, before a fused aggregate feeding it has flushed.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET hive.join.emit.interval=1;
CREATE TABLE harvest (farm INT, crop STRING, picker STRING, kg INT);
INSERT INTO harvest VALUES (1,'fig','p1',5),(1,'fig','p2',5),(1,'pear','p1',7),(1,'plum','p3',2),(1,'kiwi','p3',9),(2,'fig','p1',4),(2,'fig','p1',4),(2,'plum','p2',8),(3,'pear',NULL,1),(3,NULL,'p4',6),(4,'kiwi','p4',NULL),(NULL,'fig','p2',3),(NULL,'pear','p2',11);
CREATE TABLE truck (farm INT, plate STRING);
INSERT INTO truck VALUES (1,'a'),(1,'b'),(1,'c'),(1,'d'),(2,'e'),(2,'f'),(2,'g'),(9,'h'),(9,'i');

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT t.plate, s.farm, s.total FROM (SELECT farm, sum(kg) AS total FROM harvest GROUP BY farm) s JOIN truck t ON s.farm = t.farm;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT t.plate, s.farm, s.total FROM (SELECT farm, sum(kg) AS total FROM harvest GROUP BY farm) s RIGHT JOIN truck t ON s.farm = t.farm;
