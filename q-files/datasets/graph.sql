-- A graph of 300 edges over 23 nodes, with repeated edges and NULL ends, and tables about its nodes.
CREATE TABLE numbers STORED AS ORC AS
SELECT posexplode(split(space(299), ' ')) AS (n, blank);

CREATE TABLE edges (src BIGINT, dst BIGINT, weight INT) STORED AS ORC;
INSERT INTO edges
SELECT if(n % 41 = 0, NULL, n * n % 97 % 23), if(n % 53 = 7, NULL, n * 7 % 89 % 23), n % 10
FROM numbers;

-- Nodes 0 to 3 are listed twice, and 20 to 22 not at all.
CREATE TABLE nodes (id BIGINT, region INT, name STRING) STORED AS ORC;
INSERT INTO nodes SELECT n % 20, n % 5, concat('node ', n) FROM numbers WHERE n < 24;

CREATE TABLE regions (id INT, zone INT, name STRING) STORED AS ORC;
INSERT INTO regions SELECT n, n % 2, concat('region ', n) FROM numbers WHERE n < 4;

CREATE TABLE weights (id INT, label STRING) STORED AS TEXTFILE;
INSERT INTO weights SELECT n, if(n < 5, 'light', 'heavy') FROM numbers WHERE n < 9;
