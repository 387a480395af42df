-- The ways in which each part has been shipped.
SELECT count(*), sum(hash(l_partkey, modes))
FROM (SELECT l_partkey, concat_ws(',', sort_array(collect_set(l_shipmode))) AS modes
      FROM lineitem
      WHERE l_shipdate >= DATE '1996-01-01'
      GROUP BY l_partkey) ways;
