-- Stores the result of a join as a new table.
DROP TABLE IF EXISTS returned_lines;

-- TIMED
CREATE TABLE returned_lines STORED AS ORC AS
SELECT o_orderkey, o_custkey, o_orderdate, l_partkey, l_quantity, l_extendedprice
FROM orders JOIN lineitem ON o_orderkey = l_orderkey
WHERE l_returnflag = 'R';

SELECT count(*), sum(hash(*)) FROM returned_lines;
DROP TABLE returned_lines;
