-- Bucketed and sorted tables get each row in the same file, at the same place, as from stock Hive.
-- DATASET shop
SET hive.auto.convert.join=false;

CREATE TABLE sorted (shop INT, item STRING, total BIGINT)
CLUSTERED BY (item) SORTED BY (total DESC, shop, item) INTO 2 BUCKETS;

-- EXPECT_PLAN Demux Operator
INSERT INTO sorted
SELECT s.shop, s.item, sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, s.item, h.city;

SELECT regexp_extract(INPUT__FILE__NAME, '([0-9]+)_[0-9]+$', 1) AS bucket, BLOCK__OFFSET__INSIDE__FILE AS place, *
FROM sorted ORDER BY bucket, place;

-- The bucket key is the query's own key, so Hive may let one shuffle serve both.
CREATE TABLE by_shop (shop INT, total BIGINT) CLUSTERED BY (shop) SORTED BY (shop) INTO 3 BUCKETS;

-- EXPECT_PLAN Braid Report
INSERT INTO by_shop SELECT s.shop, sum(s.qty) FROM sales s JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city;

SELECT regexp_extract(INPUT__FILE__NAME, '([0-9]+)_[0-9]+$', 1) AS bucket, BLOCK__OFFSET__INSIDE__FILE AS place, *
FROM by_shop ORDER BY bucket, place;

-- Buckets within dynamic partitions, fed by a multiway join.
CREATE TABLE parted (shop INT, qty INT) PARTITIONED BY (city STRING) CLUSTERED BY (qty) INTO 2 BUCKETS;

-- EXPECT_PLAN Multiway Join Operator
INSERT INTO parted
SELECT s.shop, r.qty, h.city FROM sales s JOIN shops h ON s.shop = h.shop JOIN refunds r ON s.item = r.item
WHERE s.qty > 3;

SELECT regexp_extract(INPUT__FILE__NAME, '([0-9]+)_[0-9]+$', 1) AS bucket, * FROM parted ORDER BY city, bucket, shop, qty;
