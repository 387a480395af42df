package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherHooksIT {
  private static final String HOOKS = "hive.semantic.analyzer.hook";
  private static final String PRE_HOOKS = "hive.exec.pre.hooks";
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

  @Test
  void aPreExecutionHookRunsOnceAndSeesTheUsersSettings() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set(PRE_HOOKS, SettingsSeen.class.getName());
      shop.runStock(Shop.FUSED);
      shop.run(Shop.FUSED);
      assertThat(SettingsSeen.SEEN)
          .containsExactly(
              Map.of(PRE_HOOKS, SettingsSeen.class.getName(), Session.FLAG, "false"),
              Map.of(PRE_HOOKS, SettingsSeen.class.getName(), Session.FLAG, "true"));
    }
  }

  /** Notes the settings that Braid changes for a while, and any in which it keeps the user's. */
  public static final class SettingsSeen implements ExecuteWithHookContext {
    static final List<Map<String, String>> SEEN = new CopyOnWriteArrayList<>();

    @Override
    public void run(HookContext context) {
      SEEN.add(context.getConf().getValByRegex("(exec.pre.hooks|optimize.correlation)$"));
    }
  }

  private static List<String> seenBy(String hooks, Shop shop, String sql) throws SQLException {
    shop.session.set(HOOKS, hooks);
    Recorder.take();
    shop.run(sql);
    return Recorder.take();
  }
}
