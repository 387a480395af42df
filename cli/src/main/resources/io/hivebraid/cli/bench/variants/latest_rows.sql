-- The last rows of a table that was written in order, so that each row beats all before it.
SELECT l_orderkey, l_linenumber, l_extendedprice, l_shipdate, l_shipmode
FROM lineitem ORDER BY l_orderkey DESC, l_linenumber DESC LIMIT 1000;
