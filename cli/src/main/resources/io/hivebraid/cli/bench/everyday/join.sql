-- Revenue by the priority of its order: one large inner join.
SELECT o_orderpriority, count(*), sum(l_extendedprice * (1 - l_discount))
FROM lineitem JOIN orders ON l_orderkey = o_orderkey
WHERE l_shipdate >= DATE '1995-01-01'
GROUP BY o_orderpriority;
