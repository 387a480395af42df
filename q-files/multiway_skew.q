-- A key that most edges share, with and without a histogram that shows it.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

SET hive.stats.kll.enable=true;
CREATE TABLE hub (src BIGINT, dst BIGINT, id INT) STORED AS ORC;
INSERT INTO hub
SELECT if(n % 3 > 0, 7, n % 40), if(n % 5 > 1, 7, n * 3 % 40), n FROM numbers WHERE n < 150;

-- EXPECT_PLAN shares of heavy keys
-- EXPECT_PLAN histograms for: hub#1
-- REDUCERS 1,7
-- CELLS 16,100
SELECT count(*), sum(r.id * t.id + s.id)
FROM hub r JOIN hub s ON r.dst = s.src JOIN hub t ON s.dst = t.src;

-- No histogram covers text. The hot key's cell is joined in slices, within the memory allowed.
CREATE TABLE named STORED AS ORC AS
SELECT concat('n', src) AS src, concat('n', dst) AS dst, id FROM hub;
SET hive.optimize.correlation.memory=16384;
-- EXPECT_PLAN Multiway Join Operator
-- REJECT_PLAN shares of heavy keys
-- CELLS 1,16
SELECT count(*), sum(r.id * t.id + s.id)
FROM named r JOIN named s ON r.dst = s.src JOIN named t ON s.dst = t.src;

-- A sample shows it, once so few rows count as hot.
SET hivevar:hive.optimize.cell.skew.rows=20;
-- EXPECT_PLAN shares of heavy keys
-- REJECT_PLAN n7
-- REDUCERS 1,7
-- CELLS 16,100
SELECT count(*), sum(r.id * t.id + s.id)
FROM named r JOIN named s ON r.dst = s.src JOIN named t ON s.dst = t.src;
