-- Wrong ranks: a sort key's NULL order also holds for the NULLs inside a struct, array or map.
-- SORT_QUERY_RESULTS
SET hive.auto.convert.join=false;
CREATE TABLE sale (shop INT, qty INT) STORED AS ORC;
INSERT INTO sale VALUES (1,3),(1,NULL),(1,5),(2,1),(2,NULL);
CREATE TABLE shop (shop INT, name STRING) STORED AS ORC;
INSERT INTO shop VALUES (1,'a'),(2,'b');

-- EXPECT_PLAN sorted by:
SELECT s.shop, s.qty, row_number() OVER (PARTITION BY s.shop ORDER BY named_struct('q', s.qty)) AS place FROM sale s JOIN shop h ON s.shop = h.shop;

-- EXPECT_PLAN sorted by:
SELECT s.shop, s.qty, row_number() OVER (PARTITION BY s.shop ORDER BY array(s.qty) DESC) AS place FROM sale s JOIN shop h ON s.shop = h.shop;

-- EXPECT_PLAN sorted by:
SELECT s.shop, s.qty,
  row_number() OVER (PARTITION BY s.shop ORDER BY array(named_struct('q', s.qty)) ASC NULLS FIRST) AS up,
  row_number() OVER (PARTITION BY s.shop ORDER BY array(1, s.qty) DESC NULLS LAST) AS down
FROM sale s JOIN shop h ON s.shop = h.shop;
