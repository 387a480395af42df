-- A click stream, derived from lineitem so that it is repeatable.
CREATE TABLE clicks (uid BIGINT, ts BIGINT, category INT) STORED AS ORC;
INSERT INTO clicks
SELECT l_partkey, l_orderkey * 8 + l_linenumber, pmod(hash(l_orderkey, l_suppkey), 10) FROM lineitem;
