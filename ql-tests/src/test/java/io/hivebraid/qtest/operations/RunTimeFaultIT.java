package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunTimeFaultIT {
  private static final String DOOMED =
      "SELECT shop, city, fail_in_demux(total) FROM (" + Shop.FUSED + ") t";

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aFailedWriteLeavesItsTargetUnchanged(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      prepare(shop);
      for (String insert : List.of("INSERT INTO nightly ", "INSERT OVERWRITE TABLE nightly ")) {
        shop.assertRewrites(insert + DOOMED);
        assertThatThrownBy(() -> shop.run(insert + DOOMED)).hasMessageContaining("return code 2");
        assertThat(shop.run("SELECT * FROM nightly").lines()).containsExactly("-1\told\t0");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void withTheHivercTheWriteFinishesOnHivesPlanAndIsWrittenOnce(boolean hasOverlay)
      throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      prepare(shop);
      assertThatThrownBy(() -> shop.run(DOOMED)).hasMessageContaining(FailInDemux.MESSAGE);
      runHiverc(shop);
      if (hasOverlay) {
        shop.session.set("reexec.overlay.hive.optimize.correlation", false);
      }
      Path log = SharedHive.get().logFile();
      long logged = Files.size(log);

      shop.run("INSERT INTO nightly " + DOOMED);

      try (InputStream in = Files.newInputStream(log)) {
        in.skipNBytes(logged);
        assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8))
            .containsPattern("Braid: the rewritten plan failed.*" + FailInDemux.MESSAGE);
      }
      Shop.assertSameRows(
          shop.runStock(Shop.FUSED + " UNION ALL SELECT -1, 'old', 0"),
          shop.run("SELECT * FROM nightly"));
      // The rerun held for that one statement.
      shop.assertRewrites(Shop.FUSED);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, hivevar:hive.optimize.correlation.mode=always",
    "1, hivevar:hive.optimize.correlation.mode=advise",
    "1, hivevar:hive.optimize.correlation.mode=cost",
    "1, hive.optimize.correlation=false",
    "1, hive.optimize.correlation.strict=true",
    "1, hive.optimize.correlation.rerun=false",
    "1, hive.query.reexecution.max.count=0",
    "1, hive.query.reexecution.strategies=recompile_without_cbo"
  })
  void onlyARewrittenQueryRunsAgainAndItsOwnErrorShows(int runs, String setting) throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      runHiverc(shop);
      // In cost mode, no rewrite is good enough.
      shop.session.set("hive.optimize.correlation.cost.margin", "1e9");
      shop.run("SET " + setting);
      shop.session.set("hive.exec.failure.hooks", Failures.class.getName());
      Failures.COUNT.set(0);

      assertThatThrownBy(
              () -> shop.run("SELECT assert_true(total < 0) FROM (" + Shop.FUSED + ") t"))
          .hasMessageContainingAll("return code 2", "ASSERT_TRUE(): assertion failed")
          .hasMessageNotContaining("Dag submit failed");
      assertThat(Failures.COUNT).hasValue(runs);
    }
  }

  /** Counts the runs that fail. */
  public static final class Failures implements ExecuteWithHookContext {
    static final AtomicInteger COUNT = new AtomicInteger();

    @Override
    public void run(HookContext context) {
      COUNT.incrementAndGet();
    }
  }

  private static void runHiverc(Shop shop) throws IOException, SQLException {
    for (ScriptStatement line : Script.read(SharedHive.ROOT.resolve("conf/hiverc")).statements()) {
      if (line.startsWith("SET")) {
        shop.run(line.sql());
      }
    }
  }

  private static void prepare(Shop shop) throws SQLException {
    shop.run("CREATE TEMPORARY FUNCTION fail_in_demux AS '" + FailInDemux.class.getName() + "'");
    shop.run("CREATE TABLE IF NOT EXISTS nightly (shop INT, city STRING, total BIGINT)");
    shop.run("INSERT OVERWRITE TABLE nightly VALUES (-1, 'old', 0)");
    assertThat(shop.run("SELECT * FROM nightly").values()).hasSize(1);
  }
}
