-- Some casts give one result row by row and another on vectors. Each keeps the mode that Hive gave it.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE form (id INT, answer STRING, ratio FLOAT, big DOUBLE) STORED AS ORC;
INSERT INTO form VALUES (1,'no',0.1,1E20),(2,'false',1.1,-1E20),(3,' 12 ',2.7,3.9),(4,'1e2',16777216,300),(5,'',NULL,NULL),(6,'yes',0.3,0.5);

-- EXPECT_PLAN Demux Operator
SELECT f.id, t.n FROM form f JOIN (SELECT id, count(*) n FROM form WHERE CAST(answer AS BOOLEAN) GROUP BY id) t ON f.id = t.id;

-- EXPECT_PLAN Demux Operator
SELECT f.id, t.s, t.b, t.mid FROM form f JOIN (SELECT id, max(CAST(ratio AS STRING)) s, max(CAST(big AS INT)) b, percentile(id, 0.5) mid FROM form GROUP BY id) t ON f.id = t.id;

-- EXPECT_PLAN Demux Operator
SELECT id, CAST(r AS STRING), CAST(b AS INT), CAST(a AS INT), CAST(a AS BOOLEAN), mid FROM (SELECT x.id, max(x.ratio) r, max(y.big) b, max(y.answer) a, percentile(y.id, 0.5) mid FROM form x JOIN form y ON x.id = y.id GROUP BY x.id) t;

-- EXPECT_PLAN Demux Operator
SELECT id, CAST(r AS STRING), CAST(b AS INT), CAST(a AS INT), rank() OVER (PARTITION BY id ORDER BY a) FROM (SELECT x.id, x.ratio r, y.big b, y.answer a FROM form x JOIN form y ON x.id = y.id) t;
