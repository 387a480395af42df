package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The row counts that Hive takes from one run, to plan the next or to show in EXPLAIN. */
class RunTimeStatisticsIT {
  private static final String MODE = "hivevar:hive.optimize.correlation.mode";

  /** Its first and last operators stay Hive's when the middle is fused. */
  private static final String QUERY =
      "SELECT total FROM (SELECT s.shop, h.city, sum(s.qty) AS total FROM sales s JOIN shops h"
          + " ON s.shop = h.shop WHERE s.id % 3 = 1 GROUP BY s.shop, h.city) t"
          + " WHERE total % 4 = 1 ORDER BY total";

  private static final String UNION =
      "SELECT shop, count(*) FROM (SELECT shop FROM sales WHERE id % 3 = 1 UNION ALL"
          + " SELECT max(shop) FROM shops GROUP BY city) u WHERE shop % 5 > 1 GROUP BY shop";

  @ParameterizedTest
  @CsvSource({
    "TEZ, REOPTIMIZATION, (RUNTIME)",
    "TEZ, ANALYZE, Num rows: 2000/2000",
    "MR, ANALYZE, Num rows: 2000/2000"
  })
  void adviceLeavesThemAsTheyAre(Engine engine, String form, String sign) throws Exception {
    try (Shop shop = new Shop(engine)) {
      shop.session.set(MODE, "advise");
      for (String query : engine == Engine.TEZ ? List.of(QUERY, UNION) : List.of(QUERY)) {
        String explain = "EXPLAIN " + form + " " + query;
        assertThat(matches("Statistics: .*", shop.run(explain).text()))
            .anyMatch(line -> line.contains(sign))
            .isEqualTo(matches("Statistics: .*", shop.runStock(explain).text()));
      }
    }
  }

  @Test
  void theOperatorsThatARewriteKeepsHaveThem() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      // Filters on both sides of the shuffle, and the projection after the sort.
      String kept =
          "(predicate: .*% .*|expressions: KEY.reducesinkkey0.*\\n.*)\\n\\s*(Statistics: .*?) Data";
      for (String form : List.of("REOPTIMIZATION ", "ANALYZE ")) {
        String plan = shop.plan(form + QUERY);
        assertThat(plan).contains("rewritten: true");
        assertThat(matches(kept, plan))
            .hasSize(3)
            .containsExactlyInAnyOrderElementsOf(
                matches(kept, shop.runStock("EXPLAIN " + form + QUERY).text()));
      }
    }
  }

  /** The last group of each match. */
  private static List<String> matches(String regex, String plan) {
    return Pattern.compile(regex)
        .matcher(plan)
        .results()
        .map(match -> match.group(match.groupCount()))
        .toList();
  }
}
