-- How many parts and orders each supplier has served.
SELECT count(*), sum(hash(l_suppkey, part_count, order_count))
FROM (SELECT l_suppkey, count(DISTINCT l_partkey) AS part_count, count(DISTINCT l_orderkey) AS order_count
      FROM lineitem
      WHERE l_shipdate >= DATE '1997-01-01'
      GROUP BY l_suppkey) reach;
