-- No skew, to show what looking for it costs.
SELECT count(*), sum(e.price), sum(u.credit)
FROM skew_events e JOIN skew_users u ON e.even_user = u.id;
