-- Offers on which nothing has been shipped since 1995.
SELECT count(*), sum(ps_supplycost * ps_availqty)
FROM partsupp
WHERE NOT EXISTS (SELECT 1 FROM lineitem
                  WHERE l_partkey = ps_partkey AND l_suppkey = ps_suppkey AND l_shipdate >= DATE '1996-01-01');
