-- The settings that many scripts have out of habit.
SET hive.groupby.skewindata=true;
SET hive.optimize.skewjoin=true;
SELECT u.region, count(DISTINCT e.item), sum(e.price)
FROM skew_events e JOIN skew_users u ON e.half_user = u.id GROUP BY u.region;
