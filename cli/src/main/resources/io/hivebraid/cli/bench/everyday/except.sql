-- Orders of which nothing went by air.
SELECT count(*), sum(hash(orderkey))
FROM (SELECT o_orderkey AS orderkey FROM orders
      EXCEPT
      SELECT l_orderkey FROM lineitem WHERE l_shipmode IN ('AIR', 'REG AIR')) grounded;
