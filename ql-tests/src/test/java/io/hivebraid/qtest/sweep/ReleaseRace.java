package io.hivebraid.qtest.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.bench.JoinMethod;
import io.hivebraid.cli.bench.Race;
import io.hivebraid.cli.bench.Result;
import io.hivebraid.cli.bench.Rules;
import io.hivebraid.cli.bench.Scoreboard;
import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.bench.Workload;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.tpch.TpchDatabase;
import io.hivebraid.qtest.ReleaseServer;
import io.hivebraid.qtest.SharedHive;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/**
 * The race of {@code braid bench --runs 1 --join merge,large-hash}, on a {@link ReleaseServer}.
 * Nothing meters that server's work, so the table has zeros for vertices and shuffled bytes.
 */
class ReleaseRace {
  private static final String SCALE = System.getProperty("bench.scale", "1");
  private static final Rules RULES =
      new Rules(
          1,
          Duration.ofMinutes(10),
          EnumSet.of(JoinMethod.MERGE, JoinMethod.LARGE_HASH),
          Set.of(),
          Optional.empty());

  @Test
  void braidGivesStockHivesRows() throws Exception {
    assertThat(ReleaseServer.isWanted()).as("run by ql-tests/releases/run").isTrue();
    Path home = SharedHive.ROOT.resolve("target/release-tpch-" + SCALE);
    Path loaded = home.resolve("loaded");
    if (!Files.exists(loaded)) {
      FileUtils.deleteDirectory(home.toFile());
    }
    try (HiveSession session = new ReleaseServer(home, "-Xmx4g").openTimedSession()) {
      session.set("hive.conf.validation", false);
      // The default from Hive 4 on.
      session.set("hive.exec.dynamic.partition.mode", "nonstrict");
      if (!Files.exists(loaded)) {
        new TpchDatabase(new BigDecimal(SCALE), System.out::println).load(session, home);
        Files.createFile(loaded);
      }
      session.addJar(SharedHive.pluginJar());
      for (String suite : System.getProperty("bench.suites", "correlated,everyday").split(",")) {
        List<Result> results = new ArrayList<>();
        for (Script script : Suites.find(suite)) {
          Result result = Race.run(session, Workload.of(script), RULES, System.out::println);
          results.add(result);
          if (result.braidDiffers()) {
            compareWithRowMode(session, Workload.of(script));
          }
        }
        System.out.println(new Scoreboard(results, RULES));
        assertThat(results).isNotEmpty().noneMatch(Result::failed);
      }
    }
  }

  /** Hive 3.1's vectors lose rows of grouping sets, so there its row mode has the right ones. */
  private static void compareWithRowMode(HiveSession session, Workload workload) throws Exception {
    String query = workload.timed().sql();
    assertThat(query).as("a query on which Braid differs").containsPattern("ROLLUP|CUBE");
    SavedSettings settings = session.saveSettings();
    session.useBraid(true);
    ResultRows braid = session.execute(query);
    session.useBraid(false);
    session.set("hive.vectorized.execution.enabled", false);
    assertThat(RowComparison.difference(session.execute(query), braid, false)).isEmpty();
    settings.restore();
  }
}
