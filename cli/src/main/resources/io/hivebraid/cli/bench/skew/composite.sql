-- Half the events have the same pair of values.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e JOIN skew_users u ON e.half_user = u.id AND e.half_user % 5 = u.region;
