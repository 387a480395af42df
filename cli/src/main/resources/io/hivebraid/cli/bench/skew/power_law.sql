-- The users' numbers of events follow a power law.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e LEFT JOIN skew_users u ON e.zipf_user = u.id;
