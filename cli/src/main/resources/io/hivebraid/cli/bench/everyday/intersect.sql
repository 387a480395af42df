-- Well-stocked offers that have had a return.
SELECT count(*), sum(hash(part, supplier))
FROM (SELECT ps_partkey AS part, ps_suppkey AS supplier FROM partsupp WHERE ps_availqty > 1000
      INTERSECT
      SELECT l_partkey, l_suppkey FROM lineitem WHERE l_returnflag = 'R') offers;
