-- Wrong matches: join keys of different length, scale or type share one shuffle layout.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
CREATE TABLE tag_short (code VARCHAR(3), pad CHAR(3), amt DECIMAL(5,1), num INT);
INSERT INTO tag_short VALUES ('abc','ab',1.5,1),('xy','xy',2.0,2),('q','q',10.0,10);
CREATE TABLE tag_long (code VARCHAR(8), pad CHAR(8), amt DECIMAL(9,3), num STRING);
INSERT INTO tag_long VALUES ('abcde','ab',1.500,'1'),('abc','abz',1.504,'01'),('xy','xy',2.000,'1.0'),('xy','r',10.000,'10'),('r','q',3.000,'2');

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT s.code, l.n FROM tag_short s JOIN (SELECT code, count(*) AS n FROM tag_long GROUP BY code) l ON s.code = l.code;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT s.num, l.n FROM tag_short s JOIN (SELECT pad, count(*) AS n FROM tag_long GROUP BY pad) l ON s.pad = l.pad;

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
SELECT s.num, l.n FROM tag_short s JOIN (SELECT amt, count(*) AS n FROM tag_long GROUP BY amt) l ON s.amt = l.amt;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT s.num, l.num AS spelled, l.n FROM tag_short s JOIN (SELECT num, count(*) AS n FROM tag_long GROUP BY num) l ON s.num = l.num;
