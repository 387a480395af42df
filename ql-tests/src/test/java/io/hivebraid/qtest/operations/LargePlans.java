package io.hivebraid.qtest.operations;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries of a chosen size, on the tables of shop.sql. */
final class LargePlans {
  private LargePlans() {}

  /** A path of edges: each join has a key of its own, so all form one join graph. */
  static String joins(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> " JOIN edges e%d ON e%d.dst = e%1$d.src".formatted(i, i - 1))
        .collect(Collectors.joining("", "SELECT count(*) FROM edges e0", ""));
  }

  /** Each branch has a scan and an aggregate of its own, and all are correlated. */
  static String union(int branches) {
    return IntStream.range(0, branches)
        .mapToObj("SELECT shop, sum(qty) AS n FROM sales WHERE id > %d GROUP BY shop"::formatted)
        .collect(
            Collectors.joining(" UNION ALL ", "SELECT shop, max(n) FROM (", ") u GROUP BY shop"));
  }
}
