-- Three groups, the largest with half the rows.
SELECT channel, count(DISTINCT id) FROM skew_events GROUP BY channel;
