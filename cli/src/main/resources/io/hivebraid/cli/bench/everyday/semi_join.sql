-- Orders of which some line arrived late.
SELECT year(o_orderdate), count(*), sum(o_totalprice)
FROM orders
WHERE EXISTS (SELECT 1 FROM lineitem WHERE l_orderkey = o_orderkey AND l_receiptdate > l_commitdate)
GROUP BY year(o_orderdate);
