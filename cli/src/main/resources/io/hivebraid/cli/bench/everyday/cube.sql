-- Orders by every combination of customer, year and priority.
SELECT count(*), sum(hash(o_custkey, order_year, o_orderpriority, order_count, total))
FROM (SELECT o_custkey, order_year, o_orderpriority, count(*) AS order_count, sum(o_totalprice) AS total
      FROM (SELECT *, year(o_orderdate) AS order_year FROM orders) dated
      GROUP BY CUBE (o_custkey, order_year, o_orderpriority)) totals;
