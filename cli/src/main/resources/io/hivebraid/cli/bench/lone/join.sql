-- One join, with nothing to correlate it with.
SELECT count(*), sum(l_extendedprice - o_totalprice) FROM lineitem JOIN orders ON l_orderkey = o_orderkey;
