package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fault in any phase of writing the plan leaves exactly the plan that Hive made. */
class UndoIT {
  /** Shared scans, a dropped partial aggregate, a Handover and a stage that stays Hive's. */
  private static final String CORRELATED =
      "SELECT s.shop, sum(s.qty / m.most) AS share FROM sales s"
          + " JOIN (SELECT shop, max(qty) AS most FROM sales WHERE item > 1 GROUP BY shop) m"
          + " ON s.shop = m.shop GROUP BY s.shop ORDER BY share, shop";

  /** The materialized CTE is a DAG of its own, which is written before the fault in the other. */
  private static final String TWO_DAGS =
      "WITH t AS (" + Shop.FUSED + ") SELECT a.shop FROM t a JOIN t b ON a.total = b.total";

  /** Each class is first needed in a later phase than the one before it. */
  @ParameterizedTest
  @CsvSource({
    "TEZ, engine/ScanMerger",
    "TEZ, engine/lower/Lowering",
    "TEZ, engine/StepVectorizer",
    "TEZ, engine/tez/TezWriter",
    "TEZ, engine/tez/TezCheck",
    "MR, engine/mr/FusedJob",
    "MR, engine/lower/Lowering",
    "MR, engine/StepVectorizer",
    "MR, runtime/operator/ScansInputFormat"
  })
  void aFaultLeavesHivesPlan(Engine engine, String broken) throws Exception {
    try (Shop shop = new Shop(engine, Shop.jarWithUnloadable(broken))) {
      shop.session.set("hive.optimize.shared.work", false);
      shop.session.set("hive.optimize.cte.materialize.threshold", 2);
      shop.session.set("hive.optimize.cte.materialize.full.aggregate.only", false);
      for (String query : List.of(CORRELATED, TWO_DAGS)) {
        String plan = shop.plan(query);

        if (query.equals(CORRELATED)) {
          assertThat(plan).contains("stands aside", broken);
        }
        if (plan.contains("stands aside")) {
          assertThat(hivesPart(plan))
              .contains("Execution mode: vectorized")
              .isEqualTo(hivesPart(shop.runStock("EXPLAIN " + query).text()));
        }
      }
      shop.assertStockRows(CORRELATED);
    }
  }

  /** Without the stage of Braid's report, and the names of DAGs and temporary directories. */
  private static String hivesPart(String plan) {
    return plan.replaceAll("(?m)^  Braid is a root stage\\n", "")
        .replaceAll("(?ms)^  Stage: Braid$.*?\\n\\s*\\n", "")
        .replaceAll("file:\\S+|Dag(Id|Name): \\S+", "")
        .strip();
  }
}
