-- Hive runs what follows a merge join row by row. Braid vectorizes it only where the values agree.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;

CREATE TABLE extremes (k INT, i INT, b BIGINT, d DECIMAL(9,2), w DECIMAL(38,10), f DOUBLE) STORED AS ORC;
INSERT INTO extremes VALUES
  (1, 2147483647, 9223372036854775807, 9999999.99, 9999999999999999999999999999.9999999999, 1.7E308),
  (1, -2147483648, -9223372036854775807, -9999999.99, -0.0000000005, -1.7E308),
  (2, 46341, 3037000500, 0.05, 123456789012345.0000000005, 0.1),
  (2, 0, 0, 0, 0, 0),
  (3, NULL, NULL, NULL, NULL, NULL);

CREATE VIEW tops AS
SELECT k, max(i) AS i, max(b) AS b, max(d) AS d, max(w) AS w, sum(f) AS f FROM extremes GROUP BY k;

-- BIGINT wraps round, and DECIMAL is rounded or becomes NULL, in both modes.
-- EXPECT_PLAN vectorized output
SELECT t.k, t.b + e.b, t.b - e.b, t.b * e.b, t.d + e.d, t.d * e.d, t.d * 0.2, t.w + e.w, t.w * e.w,
  t.w - e.d, t.f * e.f, t.f - e.f
FROM tops t JOIN extremes e ON t.k = e.k;

-- A vector's INT would not wrap round before the comparison or the sum.
-- EXPECT_PLAN residual condition
SELECT t.k, e.i FROM tops t JOIN extremes e ON t.k = e.k WHERE t.i * e.i < 0;

-- EXPECT_PLAN in_row_mode
SELECT sum(t.i + e.i) FROM tops t JOIN extremes e ON t.k = e.k;

-- A range between two columns runs as two comparisons, which Hive has vectorized.
-- EXPECT_PLAN /\(_col\d+ >= _col\d+\) and \(_col\d+ <= _col\d+\)/
SELECT t.k, e.d FROM (SELECT k, min(d) AS low, max(d) AS high FROM extremes GROUP BY k) t
JOIN extremes e ON t.k = e.k WHERE e.d BETWEEN t.low AND t.high;

-- Where the condition is an outer join's, a row outside the range stays.
SELECT t.k, e.i FROM tops t LEFT JOIN extremes e ON t.k = e.k AND e.b BETWEEN t.i AND t.b;

SELECT t.k, e.i FROM tops t JOIN extremes e ON t.k = e.k WHERE e.b NOT BETWEEN t.i AND t.b;
