package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A statement that Braid does not rewrite gets the plan that it has with the switch off. */
class SkippedStatementsIT {
  private static final String COUNTS =
      "SELECT shop, count(*) n FROM sales WHERE qty > ? GROUP BY shop";

  private static final String CORRELATED =
      "SELECT a.shop, a.n, b.n FROM ("
          + COUNTS
          + ") a"
          + " JOIN (SELECT shop, count(*) n FROM shops GROUP BY shop) b ON a.shop = b.shop";

  private static final String PREPARE = "PREPARE counts FROM ";

  @ParameterizedTest
  @EnumSource(Engine.class)
  void theirPlansAreStocks(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      // Hive cannot EXECUTE a join on Tez.
      String query = engine == Engine.MR ? CORRELATED : COUNTS;
      shop.run(PREPARE + query);
      for (String statement :
          List.of(
              PREPARE + CORRELATED,
              "EXECUTE counts USING 3",
              "ANALYZE TABLE sales COMPUTE STATISTICS FOR COLUMNS",
              "CREATE VIEW counted AS " + Shop.FUSED)) {
        String explain = "EXPLAIN VECTORIZATION DETAIL " + statement;
        assertThat(withoutIds(shop.run(explain).text()))
            .noneMatch(line -> line.contains("Demux Operator"))
            .isEqualTo(withoutIds(shop.runStock(explain).text()));
      }
      assertThat(shop.plan("EXECUTE counts USING 3")).contains("Execution mode: vectorized");
      Shop.assertSameRows(
          shop.runStock(query.replace("?", "3")), shop.run("EXECUTE counts USING 3"));
      assertThat(shop.session.get(Session.FLAG)).isEqualTo("true");
    }
  }

  @Test
  void withoutTheHookTheSwitchStartsHivesOwnOptimizer() throws Exception {
    try (Shop shop = new Shop(Engine.MR)) {
      shop.session.set("hive.semantic.analyzer.hook", "");
      assertThat(shop.plan(PREPARE + CORRELATED)).contains("Demux Operator");
    }
  }

  /** Sorted, since vertices are listed by their numbers, which EXECUTE never gives out twice. */
  private static List<String> withoutIds(String plan) {
    return plan.replaceAll("Dag(Id|Name): .*|(Map|Reducer) \\d+", "").lines().sorted().toList();
  }
}
