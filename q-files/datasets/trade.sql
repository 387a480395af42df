-- The columns of TPC-H that the benchmark's queries read, with a few hundred made-up rows.
CREATE TABLE lineitem STORED AS ORC AS
SELECT CAST(n % 97 AS BIGINT) AS l_orderkey, CAST(n % 41 AS BIGINT) AS l_partkey,
  CAST(n % 7 AS BIGINT) AS l_suppkey, CAST(1 + n * n % 113 AS DECIMAL(12,2)) AS l_quantity,
  CAST(n * 1.25 AS DECIMAL(12,2)) AS l_extendedprice, if(n % 3 = 0, 'R', 'N') AS l_returnflag,
  date_add(DATE '1994-12-01', n % 150) AS l_shipdate, date_add(DATE '1995-01-01', n % 11) AS l_commitdate,
  date_add(DATE '1995-01-01', n % 5) AS l_receiptdate, if(n % 13 = 0, 'AIR', 'SHIP') AS l_shipmode
FROM (SELECT posexplode(split(space(399), ' ')) AS (n, blank)) numbers;

CREATE TABLE part STORED AS ORC AS SELECT DISTINCT l_partkey AS p_partkey FROM lineitem WHERE l_partkey > 2;

CREATE TABLE orders STORED AS ORC AS
SELECT l_orderkey AS o_orderkey, l_orderkey % 10 AS o_custkey, min(l_shipdate) AS o_orderdate,
  max(l_extendedprice) AS o_totalprice, if(l_orderkey % 4 = 0, 'O', 'F') AS o_orderstatus
FROM lineitem GROUP BY l_orderkey;

CREATE TABLE customer STORED AS ORC AS
SELECT DISTINCT o_custkey AS c_custkey, concat('c', o_custkey) AS c_name FROM orders;

CREATE TABLE supplier STORED AS ORC AS
SELECT DISTINCT l_suppkey AS s_suppkey, concat('s', l_suppkey) AS s_name, l_suppkey % 2 AS s_nationkey FROM lineitem;

CREATE TABLE nation STORED AS ORC AS
SELECT stack(2, 0L, 'SAUDI ARABIA', 1L, 'PERU') AS (n_nationkey, n_name);

CREATE TABLE clicks STORED AS ORC AS
SELECT l_partkey AS uid, CAST(l_extendedprice * 4 AS BIGINT) AS ts, CAST(l_suppkey % 4 AS INT) AS category FROM lineitem;
