-- A computed key, which is empty in half the events.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e JOIN skew_users u ON lower(e.name) = u.name;
