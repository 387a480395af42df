-- Keys of several types, composite keys and computed keys.
-- SORT_QUERY_RESULTS
-- DATASET graph
SET hive.auto.convert.join=false;

CREATE TABLE typed STORED AS ORC AS
SELECT concat('n', src) AS src_text, concat('n', dst) AS dst_text,
  cast(src / 4 AS DECIMAL(8,2)) AS src_decimal, cast(dst / 4 AS DECIMAL(8,2)) AS dst_decimal,
  date_add('2020-01-01', cast(src AS INT)) AS src_day, date_add('2020-01-01', cast(dst AS INT)) AS dst_day,
  weight
FROM edges;

-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), min(r.src_day), max(t.dst_text), sum(s.src_decimal)
FROM typed r JOIN typed s ON r.dst_text = s.src_text
JOIN typed t ON t.src_day = r.src_day AND t.dst_decimal = s.dst_decimal;

-- Columns that link the same inputs are one attribute.
-- EXPECT_PLAN /[AB] \S+ = \S+ and \S+ = \S+/
SELECT count(*), sum(t.weight)
FROM edges r JOIN edges s ON r.dst = s.src AND r.weight = s.weight JOIN edges t ON s.dst = t.src;

-- From here on Hive joins in the order written.
SET hive.cbo.enable=false;

-- Both columns of t equal one of s.
-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(r.weight)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst = t.src AND s.dst = t.dst;

-- Only t says that r.src equals s.dst.
-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(t.weight)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.src = s.dst
JOIN nodes n ON n.id = t.dst;

-- Keys that Hive computes after its first join: a sum, and a cast from INT to BIGINT.
-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(r.weight)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.dst + 1 = t.src;

-- EXPECT_PLAN Multiway Join Operator
SELECT count(*), sum(t.dst)
FROM edges r JOIN edges s ON r.dst = s.src JOIN edges t ON s.weight = t.src;
