-- 40% of the events have the default user, and 30% none.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e LEFT JOIN skew_users u ON e.gappy_user = u.id;
