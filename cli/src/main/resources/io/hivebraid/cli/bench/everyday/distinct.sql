-- The days on which each supplier shipped, and by what means.
SELECT count(*), sum(hash(l_suppkey, l_shipdate, l_shipmode))
FROM (SELECT DISTINCT l_suppkey, l_shipdate, l_shipmode FROM lineitem WHERE l_shipdate >= DATE '1995-01-01') days;
