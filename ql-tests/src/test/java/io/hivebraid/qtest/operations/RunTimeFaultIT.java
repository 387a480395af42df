package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.qtest.SharedHive;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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

  @Test
  void withTheHivercTheWriteFinishesOnHivesPlanAndIsWrittenOnce() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      prepare(shop);
      assertThatThrownBy(() -> shop.run(DOOMED)).hasMessageContaining(FailInDemux.MESSAGE);
      for (ScriptStatement line :
          Script.read(SharedHive.ROOT.resolve("conf/hiverc")).statements()) {
        if (line.startsWith("SET")) {
          shop.run(line.sql());
        }
      }

      shop.run("INSERT INTO nightly " + DOOMED);

      Shop.assertSameRows(
          shop.runStock(Shop.FUSED + " UNION ALL SELECT -1, 'old', 0"),
          shop.run("SELECT * FROM nightly"));
      // The overlay held for that one statement.
      shop.assertRewrites(Shop.FUSED);
    }
  }

  /** Hive then matches each operator's row count to its plan, also for Braid's operators. */
  @Test
  void hiveCanCollectRunTimeStatisticsOfARewrittenPlan() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set("hive.query.reexecution.always.collect.operator.stats", true);
      for (String query : List.of(Shop.FUSED, Shop.TRIANGLES)) {
        assertThat(shop.plan("REOPTIMIZATION " + query)).contains("rewritten: true");
        shop.assertStockRows(query);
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
