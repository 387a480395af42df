package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherHooksIT {
  private static final String HOOKS = "hive.semantic.analyzer.hook";
  private static final String BRAID = "io.hivebraid.BraidHook";
  private static final String OTHER = Recorder.class.getName();

  @ParameterizedTest
  @ValueSource(strings = {Shop.FUSED, Shop.TRIANGLES})
  void auditAndLineageAreTheSameBeforeAndAfterBraid(String query) throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.run("CREATE TABLE IF NOT EXISTS audited (a STRING, b STRING, c STRING)");
      shop.session.set("hive.stats.collect.scancols", true);
      // Hive works out lineage only for the hooks that it knows by name.
      shop.session.set(
          "hive.exec.post.hooks", "org.apache.hadoop.hive.ql.hooks.PostExecutePrinter," + OTHER);
      String insert = "INSERT OVERWRITE TABLE audited " + query;
      List<String> stock = seenBy(OTHER, shop, insert);
      assertThat(stock)
          .contains("analyzed output operations@audited", "output operations@audited")
          .anyMatch(fact -> fact.startsWith("input operations@"))
          .anyMatch(fact -> fact.startsWith("lineage c"));

      for (String hooks : List.of(OTHER + "," + BRAID, BRAID + "," + OTHER)) {
        assertThat(seenBy(hooks, shop, insert)).isEqualTo(stock);
        shop.assertRewrites(insert);
      }
    }
  }

  private static List<String> seenBy(String hooks, Shop shop, String sql) throws SQLException {
    shop.session.set(HOOKS, hooks);
    Recorder.take();
    shop.run(sql);
    return Recorder.take();
  }
}
