-- Each customer's orders in turn, with the spending so far.
SELECT count(*), sum(hash(o_orderkey, nth, spent))
FROM (SELECT o_orderkey, row_number() OVER history AS nth, sum(o_totalprice) OVER history AS spent
      FROM orders
      WINDOW history AS (PARTITION BY o_custkey ORDER BY o_orderdate, o_orderkey)) running;
