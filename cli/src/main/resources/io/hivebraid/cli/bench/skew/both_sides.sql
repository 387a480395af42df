-- Each side has a hot key of its own, which one row of the other matches.
SELECT count(*), sum(a.price), sum(b.price)
FROM (SELECT if(half_user = -1, 9, id) AS k, price FROM skew_events WHERE item % 4 < 2 OR id = 10) a
JOIN (SELECT if(half_user = -1, 10, id) AS k, price FROM skew_events WHERE item % 4 = 1 OR id = 9) b ON a.k = b.k;
