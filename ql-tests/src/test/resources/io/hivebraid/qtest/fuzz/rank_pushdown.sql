-- The first row of the partition 1 is lost. The fuzzer drew this, and no shorter form is known.
CREATE TABLE t1_plain (f_quantity INT, f_string STRING, f_char CHAR(3), f_varchar VARCHAR(8), f_wide_decimal DECIMAL(30,8), f_timestamp TIMESTAMP, f_map MAP<STRING,STRING>, f_struct STRUCT<n:INT,s:STRING>, f_inexact DOUBLE) STORED AS PARQUET;
INSERT INTO t1_plain SELECT CAST(nullif(f[0], '~') AS INT), CAST(nullif(f[1], '~') AS STRING), CAST(nullif(f[2], '~') AS CHAR(3)), CAST(nullif(f[3], '~') AS VARCHAR(8)), CAST(nullif(f[4], '~') AS DECIMAL(30,8)), CAST(nullif(f[5], '~') AS TIMESTAMP), if(nullif(f[6], '~') IS NULL, NULL, str_to_map(nullif(f[6], '~'), ':', '=')), if(nullif(f[7], '~') IS NULL, NULL, named_struct('n', CAST(split(nullif(f[7], '~'), ':')[0] AS INT), 's', split(nullif(f[7], '~'), ':')[1])), CAST(nullif(f[8], '~') AS DOUBLE)
FROM (SELECT split(line, '[|]') AS f FROM (SELECT explode(array('2|ab|12||1|2038-01-20 03:14:08|c=é|2:b|-2.7', '0|ab|a |~|2.0|2038-01-20 03:14:08|a=2|1:a|~', '2|~|é|a |-999999999999999999999.9999|~|b=1|3|16777217', '-1|a|| 12 |-12345678901234567890|1969-12-31 23:59:58.5|a=1|3|-1e20', '2147483647|~|a |a |0|~|a=1|3|1.1', '3|ab|||3|2020-02-29 00:00:00.001|a=x|2:b|3e9', '0|ab|A|1e2|0|~|a=2|1:a|~', '7|~|A|~|-999999999999999999999.9999|~|a=2|0:é|16777217', '2147483647|é|b|a|-1|2020-02-29 00:00:00|~|1:a|~', '7|ab|a |a |2.0|2001-09-09 01:46:40.123456789|b=|3|~', '2147483647|a|abc|a |-1|1500-03-01 12:00:00.5|b=|~|3e9', '7|ab|a |~|0|1969-12-31 23:59:58.5|~|2:b|0.1', '2|é|12||3|1500-03-01 12:00:00.5|b=|1:b|1.1', '-32768||~|ab|-999999999999999999999.9999|2020-02-29 00:00:00|b=|0:é|-2.7', '2|ab|é|abcde|0.00000001|1970-01-01 00:00:00|b=|1:b|1.1', '300|a |abc|A|2.0|0001-01-01 00:00:00|b=1|2:b|16777217', '0|~|é|A|0.00000001|~|c=é|1:a|~', '3||abc|A|0.00000001|2020-02-29 00:00:00.001|a=2|~|-1e20', '2|é|12| 12 |0.00000001|1970-01-01 00:00:00|a=2|1:a|-1e20', '-32768|a|abc|a |-1|2001-09-09 01:46:40.123456789|a=1|x:c|3e9', '300|é| 12 |A|-999999999999999999999.9999|2001-09-09 01:46:40.123456789|~|0:é|~', '-1|ab|A|b|1.50000001|2001-09-09 01:46:40.123456789|b=1|x:c|9.99', '-1|ab|A|b|1.50000001|2001-09-09 01:46:40.123456789|b=1|x:c|9.99', '2|-0.5|abc|a |0.00000001|~|a=2|x:c|~', '3|-0.5|abcde|~|1.50000001|2020-02-29 00:00:00.001|~|2:b|-1e20', '7|-0.5|é| 12 |-1|2020-02-29 00:00:00.001|b=1|2:b|-2.7', '3|é|é|1e2|0|~|a=1|3|3e9', '2||ab|~|1|1969-12-31 23:59:58.5|~|1:b|-1e20', '2147483647|a |~|abc|1|~|a=x|1:a|~', '-32768|-0.5|é|abcde|1|1969-12-31 23:59:58.5|b=1|~|~', '-32768|-0.5|é|abcde|1|1969-12-31 23:59:58.5|b=1|~|~', '0|a | 12 |1e2|0|2038-01-20 03:14:08|b=1|x:c|1.1', '-1||abcde|a|1.5|~|b=1|1:b|16777217', '2147483647|é|a ||-12345678901234567890|2020-02-29 00:00:00|~|1:a|~', '2147483647|~|abcde|1e2|2.0|2020-02-29 00:00:00.001|a=x|3|~', '0|~|abcde|A|2.0|~|b=1|1:b|9.99')) AS line) l) r;
CREATE TABLE t1_bucketed (f_quantity BIGINT, f_integer TINYINT, f_string STRING, f_char CHAR(6), f_varchar VARCHAR(3), f_wide_decimal DECIMAL(30,8), f_timestamp TIMESTAMP, f_map MAP<STRING,STRING>, f_struct STRUCT<n:INT,s:STRING>, f_inexact DOUBLE) CLUSTERED BY (f_integer) SORTED BY (f_integer) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('bucketing_version'='1');
INSERT INTO t1_bucketed SELECT CAST(nullif(f[0], '~') AS BIGINT), CAST(nullif(f[1], '~') AS TINYINT), CAST(nullif(f[2], '~') AS STRING), CAST(nullif(f[3], '~') AS CHAR(6)), CAST(nullif(f[4], '~') AS VARCHAR(3)), CAST(nullif(f[5], '~') AS DECIMAL(30,8)), CAST(nullif(f[6], '~') AS TIMESTAMP), if(nullif(f[7], '~') IS NULL, NULL, str_to_map(nullif(f[7], '~'), ':', '=')), if(nullif(f[8], '~') IS NULL, NULL, named_struct('n', CAST(split(nullif(f[8], '~'), ':')[0] AS INT), 's', split(nullif(f[8], '~'), ':')[1])), CAST(nullif(f[9], '~') AS DOUBLE)
FROM (SELECT split(line, '[|]') AS f FROM (SELECT explode(array('-32768|-128|ab|b| b|0.00000001|1970-01-01 00:00:00|c=é|2:b|16777217', '3|~|a|abcde| b|-999999999999999999999.9999|1970-01-01 00:00:00|a=1|x:c|0.1', '7|-128||a| b|2.0|1969-12-31 23:59:58.5|a=x|~|1e20', '-1|-128|ab|| b|2.0|2020-02-29 00:00:00|a=1|2:b|9.99', '2147483647|-1||a|abcde|1.5|2001-09-09 01:46:40.123456789|c=é|0:é|3e9', '2|~|~||ab|2.0|2001-09-09 01:46:40.123456789|c=é|0:é|0.1', '7|2147483647|a|~|~|0|1950-01-01 12:00:00|~|1:a|3e9', '2147483647|300|a|| b|-1|2020-02-29 00:00:00.000000001|b=|2:b|3e9', '~|1|a|b|b|2.0|2038-01-20 03:14:08|c=é|2:b|16777217', '~|1|a|b|b|2.0|2038-01-20 03:14:08|c=é|2:b|16777217', '~|3|a||1e2|2.0|1950-01-01 12:00:00|b=|2:b|9.99', '-1|-128|||A|2.0|2020-03-01 00:00:00|c=é|3|0.1', '0|7||a|ab|-999999999999999999999.9999|1969-12-31 23:59:58.5|c=é|~|-2.7', '7|~||no|a |1|1969-12-31 23:59:58.5|c=é|3|16777217', '2147483647|7|a||ab|0|2001-09-09 01:46:40.123456789|~|0:é|~', '-1|0|a|a|~|-999999999999999999999.9999|2038-01-20 03:14:08|a=2|2:b|0.1', '7|~|false|b|~|0|1970-01-01 00:00:00|c=é|1:a|16777217', '300|7||no|é|1.5|9999-12-31 23:59:59.999999999|a=2|1:a|3e9', '-1|3|a|a|1e2|2.0|2020-02-29 00:00:00.000000001|~|x:c|0.1')) AS line) l) r;

SET hive.execution.engine=mr;
SET hive.auto.convert.join=true;
SET hive.auto.convert.join.noconditionaltask.size=2000;
SET hive.exec.reducers.bytes.per.reducer=1000;
SET hive.exec.reducers.max=3;

WITH w5 AS (
  SELECT f_wide_decimal AS k1, f_string AS v2, f_timestamp AS v3, f_map AS v4
  FROM t1_plain
)
SELECT s57.k52 AS k58, s57.v53 AS v59, s57.v54 AS v60, s57.v55 AS v61, s57.v56 AS v62
FROM (
  SELECT s51.k47 AS k52, s51.v49 AS v53, s51.v48 AS v54, s51.v50 AS v55, dense_rank() OVER (PARTITION BY s51.k47 ORDER BY s51.v48 DESC NULLS FIRST) AS v56
  FROM (
    SELECT s45.k35 AS k47, s45.v36 AS v48, s45.v37 AS v49, s45.v38 AS v50
    FROM (
      SELECT s34.k31 AS k35, s34.v33 AS v36, s34.v32 AS v37, lead(s34.v33, 2) OVER (PARTITION BY s34.k31 ORDER BY s34.v32 NULLS LAST, s34.v33 NULLS LAST) AS v38
      FROM (
        SELECT s29.k22 AS k31, s29.v23 AS v32, s29.v24 AS v33
        FROM (
          SELECT s20.k7 AS k22, s20.v8 AS v23, weekofyear(s20.v10) AS v24
          FROM (
            SELECT s6.k1 AS k7, s6.v4['a'] AS v8, s6.v2 AS v9, s6.v3 AS v10
            FROM w5 s6
          ) s20 LEFT SEMI JOIN (
            SELECT DISTINCT s16.k12 AS k17, s16.v15['a'] AS v18, s16.v14 AS v19
            FROM (
              SELECT s11.k1 AS k12, s11.v3 AS v13, concat(s11.v2, '.') AS v14, s11.v4 AS v15
              FROM w5 s11
            ) s16
          ) s21 ON s20.k7 = s21.k17
        ) s29
        UNION ALL
        SELECT s30.k25 AS k31, s30.v26 AS v32, CAST('-128' AS BIGINT) AS v33
        FROM (
          SELECT f_wide_decimal AS k25, f_string AS v26, f_varchar AS v27, f_struct AS v28
          FROM t1_bucketed
        ) s30
      ) s34
    ) s45
    UNION ALL
    SELECT s46.k43 AS k47, s46.v44 AS v48, CAST('é' AS STRING) AS v49, s46.v44 AS v50
    FROM (
      SELECT s42.k39 AS k43, size(collect_set(s42.v41)) AS v44
      FROM (
        SELECT f_wide_decimal AS k39, f_char AS v40, CAST(f_inexact AS STRING) AS v41
        FROM t1_bucketed
        WHERE f_char = CAST('a ' AS CHAR(6))
      ) s42
      GROUP BY s42.k39
    ) s46
  ) s51
) s57
WHERE s57.v56 <= 1;
