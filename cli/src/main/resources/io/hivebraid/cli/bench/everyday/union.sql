-- The days on which something happened to each order.
SELECT count(*), sum(hash(orderkey, event_date))
FROM (SELECT o_orderkey AS orderkey, o_orderdate AS event_date FROM orders
      UNION
      SELECT l_orderkey, l_shipdate FROM lineitem WHERE l_returnflag = 'N') events;
