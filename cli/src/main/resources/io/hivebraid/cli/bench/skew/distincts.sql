-- The same groups, with two DISTINCT calls and a sum.
SELECT channel, count(DISTINCT even_user), count(DISTINCT item), sum(price) FROM skew_events GROUP BY channel;
