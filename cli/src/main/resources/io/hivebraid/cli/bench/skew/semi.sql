-- Half the events have the default user.
SELECT count(*), sum(e.price)
FROM skew_events e LEFT SEMI JOIN skew_users u ON e.half_user = u.id;
