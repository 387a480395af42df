INSERT OVERWRITE TABLE visits PARTITION (day = '${day}')
SELECT visitor, count(DISTINCT page), max(moment)
FROM clicks
WHERE clicked <= '${day}'
GROUP BY visitor;

SELECT page, count(*) AS views FROM clicks
WHERE clicked = '${day}' AND page <> '${banner}'
GROUP BY page ORDER BY views DESC, page LIMIT 10;
