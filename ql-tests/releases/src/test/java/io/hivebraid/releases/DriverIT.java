package io.hivebraid.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Braid arranges with Hive's driver, whose workings a release may change. */
class DriverIT {
  private static final Path ROOT = Paths.get(System.getProperty("braid.root")).normalize();
  private static final String JAR = ROOT.resolve("target/hive-braid.jar").toUri().toString();

  private static final String FUSED =
      "SELECT a.k, sum(%s) FROM numbers a JOIN numbers b ON a.k = b.k WHERE a.v %% 3 = 1 GROUP BY a.k";

  @BeforeAll
  static void install() throws Exception {
    BareHive.install(ROOT.resolve("target/release-driver-tests"));
    openSession()
        .execute(
            "CREATE TABLE numbers STORED AS ORC AS SELECT v % 7 AS k, v"
                + " FROM (SELECT posexplode(split(space(99), ' ')) AS (v, blank)) t");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void sessionsThatLoadAuxiliaryJarsFollowEachOther(String engine) throws Exception {
    for (String sum : new String[] {"b.v", "b.v * 0.5"}) {
      BareHive hive = useBraid(new BareHive());
      SessionState.get().getConf().setAuxJars(JAR);
      SessionState.get().loadAuxJars();
      hive.set("hive.execution.engine", engine);
      String query = String.format(FUSED, sum);
      assertThat(hive.execute("EXPLAIN " + query)).anyMatch(line -> line.contains("Demux"));
      assertThat(hive.execute(query)).hasSize(7);
      SessionState.get().close();
    }
  }

  @Test
  void aRewrittenQueryThatFailsRunsAgainOnHivesPlan() throws Exception {
    BareHive hive = openSession();
    hive.execute("CREATE TEMPORARY FUNCTION fail AS 'io.hivebraid.qtest.operations.FailInDemux'");
    String query = String.format(FUSED, "fail(a.v + b.v)");
    assertThatThrownBy(() -> hive.execute(query)).hasMessageContaining("made to fail");
    hive.set("hive.optimize.correlation.rerun", true);
    assertThat(hive.execute(query)).hasSize(7);
  }

  @Test
  void adviceLeavesRunTimeStatisticsAsTheyAre() throws Exception {
    BareHive hive = openSession();
    hive.set("hive.optimize.correlation.mode", "advise");
    List<String> advised = statistics(hive);
    hive.set("hive.optimize.correlation", false);
    assertThat(advised).anyMatch(line -> line.contains("(RUNTIME)")).isEqualTo(statistics(hive));
  }

  private static List<String> statistics(BareHive hive) throws SQLException {
    return hive.execute("EXPLAIN REOPTIMIZATION " + String.format(FUSED, "b.v")).stream()
        .filter(line -> line.contains("Statistics: "))
        .collect(Collectors.toList());
  }

  private static BareHive openSession() throws SQLException {
    BareHive hive = new BareHive();
    hive.execute("ADD JAR " + JAR);
    return useBraid(hive);
  }

  private static BareHive useBraid(BareHive hive) {
    hive.set("hive.semantic.analyzer.hook", "io.hivebraid.BraidHook");
    hive.set("hive.optimize.correlation", true);
    hive.set("hive.optimize.correlation.mode", "always");
    hive.set("hive.auto.convert.join", false);
    hive.set("hive.explain.user", false);
    hive.set("hive.query.reexecution.stats.persist.scope", "query");
    return hive;
  }
}
