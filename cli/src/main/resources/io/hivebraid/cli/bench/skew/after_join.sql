-- Companies are even among users. One is hot only after the first join.
SET hive.auto.convert.join=false;
SELECT count(*), sum(e.price), sum(c.c_acctbal)
FROM skew_events e JOIN skew_users u ON e.half_user = u.id LEFT JOIN customer c ON u.company = c.c_custkey;
