-- One group has a fifth of the rows, and all others one row.
SELECT count(*), sum(total), max(n)
FROM (SELECT count(*) AS n, sum(price) AS total FROM skew_events GROUP BY if(item % 5 = 0, -1, id)) t;
