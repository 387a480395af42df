-- Lost or repeated rows: a random join key is evaluated more than once. The results below are fixed whatever is drawn.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
CREATE TABLE harvest (farm INT, crop STRING, picker STRING, kg INT);
INSERT INTO harvest VALUES (1,'fig','p1',5),(1,'fig','p2',5),(1,'pear','p1',7),(1,'plum','p3',2),(1,'kiwi','p3',9),(2,'fig','p1',4),(2,'fig','p1',4),(2,'plum','p2',8),(3,'pear',NULL,1),(3,NULL,'p4',6),(4,'kiwi','p4',NULL),(NULL,'fig','p2',3),(NULL,'pear','p2',11);
CREATE TABLE bin_label (slot BIGINT, label STRING);
INSERT INTO bin_label VALUES (0,'x'),(1,'y'),(2,'z');

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT count(*) AS n, sum(s.kg) AS total, max(abs(s.slot - l.slot)) AS gap FROM (SELECT kg, floor(rand() * 3) AS slot FROM harvest) s JOIN bin_label l ON s.slot = l.slot;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT sum(s.n) AS n FROM (SELECT slot, count(*) AS n FROM (SELECT floor(rand() * 3) AS slot FROM harvest) r GROUP BY slot) s JOIN bin_label l ON s.slot = l.slot;
