-- What every query of the suite reads, made once: 16 files of events, and their users.
SET mapreduce.job.reduces=16;
SET hive.merge.tezfiles=false;
CREATE TABLE IF NOT EXISTS skew_events STORED AS ORC AS
SELECT id, l_orderkey AS even_user,
  if(dice < 50, -1, l_orderkey) AS half_user,
  CASE WHEN dice < 40 THEN -1 WHEN dice < 70 THEN NULL ELSE l_orderkey END AS gappy_user,
  CAST(pow(1 - pmod(hash(md5(CAST(id AS STRING))), 1000000) / 1060000, -5) AS BIGINT) AS zipf_user,
  if(dice < 50, '', concat('User', l_orderkey)) AS name,
  CASE WHEN dice < 50 THEN 'web' WHEN dice < 80 THEN 'app' ELSE 'api' END AS channel,
  l_partkey AS item, l_extendedprice AS price
FROM (SELECT *, l_orderkey * 8 + l_linenumber AS id, pmod(l_partkey * 7 + l_suppkey, 100) AS dice FROM lineitem) l
DISTRIBUTE BY item;
CREATE TABLE IF NOT EXISTS skew_users STORED AS ORC AS
SELECT if(o_orderkey = 7, -1, o_orderkey) AS id, if(o_orderkey = 7, '', concat('user', o_orderkey)) AS name,
  if(o_orderkey = 7, -1, o_orderkey) % 5 AS region, o_custkey AS company, o_totalprice AS credit
FROM orders WHERE o_orderkey % 3 > 0
DISTRIBUTE BY company % 4;

-- A mapper for each file, as on a cluster, each with Tez's default buffer.
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=2;
SET tez.runtime.io.sort.mb=100;
