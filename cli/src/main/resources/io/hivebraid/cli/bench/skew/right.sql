-- The hot key is on the side that is padded.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_users u LEFT JOIN skew_events e ON e.half_user = u.id;
