-- Sales of each part in each year: an aggregate with many groups.
SELECT count(*), sum(hash(l_partkey, ship_year, line_count, revenue, latest))
FROM (SELECT l_partkey, year(l_shipdate) AS ship_year, count(*) AS line_count,
             sum(l_extendedprice) AS revenue, max(l_receiptdate) AS latest
      FROM lineitem
      GROUP BY l_partkey, year(l_shipdate)) sales;
