-- The latest event of each user, of whom one has half.
SELECT count(*), sum(price)
FROM (SELECT price, row_number() OVER (PARTITION BY half_user ORDER BY id DESC) AS n FROM skew_events) t WHERE n = 1;
