INSERT OVERWRITE TABLE last_orders PARTITION (day = '${day}')
SELECT o.customer, o.id, o.price
FROM orders o
JOIN (SELECT customer, max(id) AS id FROM orders WHERE placed <= '${day}' GROUP BY customer) latest
  ON o.customer = latest.customer AND o.id = latest.id;

INSERT OVERWRITE TABLE bargains PARTITION (day = '${day}')
SELECT o.product, count(*)
FROM orders o
JOIN (SELECT product, avg(price) AS usual FROM orders GROUP BY product) p ON o.product = p.product
WHERE o.price < p.usual AND o.placed <= '${day}'
GROUP BY o.product;

INSERT OVERWRITE TABLE city_sales PARTITION (day = '${day}')
SELECT c.city, sum(o.price)
FROM orders o JOIN customers c ON o.customer = c.id
WHERE o.placed <= '${day}'
GROUP BY c.city;

SELECT discount, count(*) FROM orders WHERE placed = '${day}' GROUP BY discount;
