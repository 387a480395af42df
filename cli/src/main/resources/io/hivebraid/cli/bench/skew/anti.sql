-- 40% of the events have the default user, and 30% none.
SELECT count(*), sum(e.price)
FROM skew_events e WHERE NOT EXISTS (SELECT 1 FROM skew_users u WHERE e.gappy_user = u.id);
