-- Repeated subtotals: grouping sets reuse a shuffle on a column that some sets blank out.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
SET mapreduce.job.reduces=3;
CREATE TABLE berth (dock INT, lane INT, depth INT);
INSERT INTO berth VALUES (1,2,10),(2,1,20),(1,1,30),(1,3,35),(3,3,40),(4,1,50),(5,2,55),(NULL,1,60);
CREATE TABLE vessel (dock INT, lane INT, tons INT);
INSERT INTO vessel VALUES (1,2,100),(1,2,110),(2,1,200),(1,1,300),(1,3,350),(6,1,600),(7,2,700),(NULL,1,800);

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT b.dock, v.lane, grouping(b.dock) AS g, sum(v.tons) AS t FROM berth b JOIN vessel v ON b.dock = v.dock GROUP BY b.dock, v.lane WITH ROLLUP;

-- REDUCERS 1,7
-- tez: REJECT_PLAN Cell Handover
SELECT dock, sum(t) AS t FROM (SELECT dock, lane, sum(tons) AS t FROM vessel GROUP BY dock, lane WITH CUBE) s GROUP BY dock;
