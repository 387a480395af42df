-- One large aggregate, with nothing to correlate it with.
SELECT count(*), max(revenue)
FROM (SELECT sum(l_extendedprice) AS revenue FROM lineitem GROUP BY l_partkey, l_suppkey) pairs;
