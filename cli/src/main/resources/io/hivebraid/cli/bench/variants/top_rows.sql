-- The largest few rows of a scan, which come in no order.
SELECT l_orderkey, l_linenumber, l_extendedprice, l_shipdate, l_shipmode
FROM lineitem ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber LIMIT 100;
