-- Default and NULL keys, and both sides are kept.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e FULL JOIN skew_users u ON e.gappy_user = u.id;
