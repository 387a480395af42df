-- Wrong rows: inner and outer joins are merged although one has a non-key condition or no key.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET hive.merge.nway.joins=true;
CREATE TABLE berth (dock INT, lane INT, depth INT);
INSERT INTO berth VALUES (1,2,10),(2,1,20),(1,1,30),(1,3,35),(3,3,40),(4,1,50),(5,2,55),(NULL,1,60);
CREATE TABLE vessel (dock INT, lane INT, tons INT);
INSERT INTO vessel VALUES (1,2,100),(1,2,110),(2,1,200),(1,1,300),(1,3,350),(6,1,600),(7,2,700),(NULL,1,800);
CREATE TABLE crane (dock INT, lane INT, reach INT);
INSERT INTO crane VALUES (1,2,7),(2,1,8),(2,1,9),(3,3,5),(6,1,4),(8,8,3),(NULL,NULL,2);

-- REDUCERS 1,7
-- EXPECT_PLAN Demux Operator
-- hive3: PLANS_OTHERWISE It merges both joins under one residual condition.
SELECT b.depth, v.tons, c.reach FROM berth b JOIN vessel v ON b.dock = v.dock AND (b.depth > 25 OR v.tons = 200) LEFT JOIN crane c ON b.dock = c.dock;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT b.depth, v.tons, c.reach FROM berth b LEFT JOIN vessel v ON b.depth > 50 JOIN crane c ON v.dock = c.dock;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
-- hive3: STOCK_IS_WRONG Its FULL JOIN mistakes which rows a condition in ON has turned away.
SELECT b.depth, v.tons FROM berth b FULL JOIN vessel v ON b.dock = v.dock AND b.depth > 10 AND v.tons > 105;
