-- Half the events have the default user.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e JOIN skew_users u ON e.half_user = u.id;
