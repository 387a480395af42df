package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every form of EXPLAIN shows a rewrite, and none shows a trace of Braid while it is off. */
class ExplainFormsIT {
  @ParameterizedTest
  @CsvSource({
    "TEZ, '', false",
    "TEZ, '', true",
    "TEZ, EXTENDED, false",
    "TEZ, FORMATTED, false",
    "TEZ, FORMATTED, true",
    "TEZ, VECTORIZATION, false",
    "TEZ, VECTORIZATION DETAIL, false",
    "TEZ, ANALYZE, false",
    "TEZ, ANALYZE, true",
    "MR, EXTENDED, false",
    "MR, FORMATTED, false",
    "MR, VECTORIZATION DETAIL, false",
    "MR, ANALYZE, false"
  })
  void showsBothRewrites(Engine engine, String form, boolean isUserLevel) throws Exception {
    try (Shop shop = new Shop(engine)) {
      shop.session.set("hive.explain.user", String.valueOf(isUserLevel));
      assertThat(shop.plan(form + " " + Shop.FUSED))
          .contains("Mux Operator", "Demux Operator", "job-flow");
      assertThat(shop.plan(form + " " + Shop.TRIANGLES)).contains("Multiway Join Operator");
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void thePlanIsHivesOwnWhileBraidIsOff(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      shop.assertRewrites(Shop.FUSED);
      shop.session.set("hive.optimize.correlation", "false");
      String withHook = withoutIds(shop.plan("VECTORIZATION DETAIL " + Shop.FUSED));
      shop.session.set("hive.semantic.analyzer.hook", "");
      assertThat(withHook)
          .contains("Join Operator")
          .isEqualTo(withoutIds(shop.plan("VECTORIZATION DETAIL " + Shop.FUSED)));
    }
  }

  @Test
  void tenOrMoreFindingsKeepTheirOrderAndTheirJsonKeys() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set("hive.explain.user", "false");
      shop.session.set("hive.optimize.shared.work", "false");
      String query = LargePlans.union(12);
      List<Integer> numbers =
          Pattern.compile("(\\d+)\\s+Finding\\b")
              .matcher(shop.plan(query))
              .results()
              .map(match -> Integer.valueOf(match.group(1)))
              .toList();
      assertThat(numbers).hasSizeGreaterThan(10).isSorted();
      assertThat(shop.plan("FORMATTED " + query))
          .contains("\"1\":{\"Finding\"", "\"10\":{\"Finding\"")
          .doesNotContain("\"01\":");
    }
  }

  private static String withoutIds(String plan) {
    return plan.replaceAll("Dag(Id|Name): .*", "");
  }
}
