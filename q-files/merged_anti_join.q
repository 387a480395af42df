-- Merged with a later outer join, Hive's anti join gives rows that SQL does not. They stay Hive's.
-- SORT_QUERY_RESULTS
-- mr: SKIP_FILE
SET hive.auto.convert.join=false;
SET hive.merge.nway.joins=true;
CREATE TABLE seats (seat INT, fare INT);
INSERT INTO seats VALUES (1,10),(2,20),(3,30);
CREATE TABLE taken (seat INT);
INSERT INTO taken VALUES (1),(4);
CREATE TABLE wishes (seat INT, guest INT);
INSERT INTO wishes VALUES (1,7),(2,8),(5,9);

-- EXPECT_PLAN Hive has merged an anti join with an outer join
-- REDUCERS 1,3
SELECT w.guest, free.fare
FROM (SELECT * FROM seats s WHERE NOT EXISTS (SELECT 1 FROM taken t WHERE t.seat = s.seat)) free
RIGHT JOIN wishes w ON free.seat = w.seat;
