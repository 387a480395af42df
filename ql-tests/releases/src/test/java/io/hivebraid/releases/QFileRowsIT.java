package io.hivebraid.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hivebraid.releases.QScript.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hive.common.util.HiveVersionInfo;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each q-file twice, without Braid and with it, and compares the rows. Plans differ between
 * releases, so the golden files matter only where a directive says that this release is wrong.
 */
class QFileRowsIT {
  private static final Path ROOT = Paths.get(System.getProperty("braid.root")).normalize();
  private static final Map<String, List<String>> TABLES_OF_DATASET = new HashMap<>();

  private static BareHive hive;
  private static int compared;
  private static int fused;

  @BeforeAll
  static void install() throws IOException, SQLException {
    BareHive.install(ROOT.resolve("target/release-tests"));
    assertThat(HiveVersionInfo.getVersion()).isEqualTo(System.getProperty("expected.release"));
    hive = new BareHive();
    useSmallBuffers();
    hive.set("hive.execution.engine", QScript.ENGINE);
    hive.execute("ADD JAR " + ROOT.resolve("target/hive-braid.jar").toUri());
    hive.saveSettings();
  }

  @AfterAll
  static void report() {
    System.out.printf(
        "Hive %s on Java %s: %d results compared, %d of them fused%n",
        HiveVersionInfo.getVersion(), System.getProperty("java.version"), compared, fused);
    assertThat(fused).as("fused queries").isPositive();
  }

  static Stream<String> files() throws IOException {
    return Files.list(ROOT.resolve("q-files"))
        .map(file -> file.getFileName().toString())
        .filter(
            name -> name.endsWith(".q") && name.matches(System.getProperty("qfile_regex", ".*")))
        .sorted();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void rowsAgree(String name) throws IOException, SQLException {
    QScript script = new QScript(ROOT.resolve("q-files").resolve(name));
    assumeTrue(script.skipped == null, script.skipped);
    for (String dataset : script.datasets) {
      load(dataset);
    }
    SoftAssertions checks = new SoftAssertions();
    Map<Statement, List<String>> stock = run(script, false, checks);
    run(script, true, checks)
        .forEach(
            (query, rows) ->
                checks
                    .assertThat(rows)
                    .as("%s: %s", name, query.sql)
                    .isEqualTo(query.stockIsWrong ? goldenRows(name, query) : stock.get(query)));
    compared += stock.size();
    checks.assertAll();
  }

  private static Map<Statement, List<String>> run(
      QScript script, boolean braid, SoftAssertions checks) throws IOException, SQLException {
    Map<Statement, List<String>> results = new HashMap<>();
    hive.execute("DROP DATABASE IF EXISTS work CASCADE");
    hive.execute("CREATE DATABASE work");
    for (String dataset : script.datasets) {
      move(TABLES_OF_DATASET.get(dataset), dataset, "work");
    }
    hive.execute("USE work");
    try {
      if (braid) {
        useBraid();
      }
      for (Statement statement : script.statements) {
        if (statement.fails || statement.startsWith("EXPLAIN")) {
          continue;
        }
        if (!braid) {
          // Without the hook, the switch would start Hive's own optimizer.
          hive.set("hive.optimize.correlation", false);
          runStock(statement, checks).ifPresent(rows -> results.put(statement, rows));
        } else {
          attempt(statement, checks).ifPresent(rows -> results.put(statement, rows));
        }
      }
    } finally {
      hive.reset();
      for (String dataset : script.datasets) {
        move(TABLES_OF_DATASET.get(dataset), "work", dataset);
      }
    }
    return results;
  }

  /** A statement that this release cannot run even without Braid is left out, if it says so. */
  private static Optional<List<String>> runStock(Statement statement, SoftAssertions checks) {
    try {
      Optional<List<String>> rows = rows(statement);
      checks.assertThat(statement.stockFails).as("STOCK_FAILS before %s", statement.sql).isFalse();
      return rows;
    } catch (SQLException e) {
      if (!statement.stockFails) {
        checks.fail("Stock Hive fails, and no STOCK_FAILS says why: " + e.getMessage());
      }
      statement.fails = true;
      return Optional.empty();
    }
  }

  private static Optional<List<String>> attempt(Statement statement, SoftAssertions checks) {
    try {
      if (statement.startsWith("SELECT|WITH|FROM|INSERT") || statement.fuses) {
        checkPlan(statement, checks);
      }
      return rows(statement);
    } catch (SQLException e) {
      checks.fail("With Braid: " + e.getMessage());
      return Optional.empty();
    }
  }

  /** Runs a statement, and gives its sorted rows if they are to be compared. */
  private static Optional<List<String>> rows(Statement statement) throws SQLException {
    List<String> rows = hive.execute(statement.sql);
    Collections.sort(rows);
    return statement.startsWith("SELECT|WITH") ? Optional.of(rows) : Optional.empty();
  }

  private static void checkPlan(Statement statement, SoftAssertions checks) throws SQLException {
    String plan = String.join("\n", hive.execute("EXPLAIN " + statement.sql));
    if (statement.fuses && !statement.plansOtherwise) {
      checks
          .assertThat(plan.contains("Demux Operator"))
          .as(
              "%s is fused: %s",
              statement.sql, plan.substring(Math.max(0, plan.indexOf("Stage: Braid"))))
          .isTrue();
    }
    if (statement.startsWith("SELECT|WITH") && plan.contains("Demux Operator")) {
      fused++;
    }
  }

  /** The sorted rows that Hive 4.0.1 gave, with Braid and without. */
  private static List<String> goldenRows(String name, Statement query) {
    String heading = query.sql.replaceAll("(?m)^", "> ") + ";\n";
    try {
      String golden =
          new String(
              Files.readAllBytes(ROOT.resolve("q-files/" + name + ".out")), StandardCharsets.UTF_8);
      assertThat(golden).contains(heading);
      String rows =
          StringUtils.substringBefore(StringUtils.substringAfter(golden, heading), "\n\n");
      return Stream.of(rows.split("\n")).sorted().collect(Collectors.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void useSmallBuffers() {
    hive.set("tez.runtime.io.sort.mb", 4);
    hive.set("mapreduce.task.io.sort.mb", 4);
    hive.set("tez.runtime.unordered.output.buffer.size-mb", 4);
    hive.set("tez.runtime.shuffle.fetch.buffer.percent", 0.01);
    hive.set("hive.conf.validation", false);
    hive.set("hive.explain.user", false);
    // A second try would hide a fault.
    hive.set(
        "hive.query.reexecution.strategies",
        HiveVersionInfo.getVersion().startsWith("3") ? "overlay" : "recompile_without_cbo");
  }

  private static void useBraid() {
    hive.set("hive.semantic.analyzer.hook", "io.hivebraid.BraidHook");
    hive.set("hive.optimize.correlation", true);
    hive.set("hive.optimize.correlation.mode", "always");
    hive.set("hive.optimize.correlation.strict", true);
    hive.set("mapreduce.job.reduces", 3);
  }

  /** Makes a dataset, on first use, in a database of its name. */
  private static void load(String dataset) throws IOException, SQLException {
    if (TABLES_OF_DATASET.containsKey(dataset)) {
      return;
    }
    hive.execute("CREATE DATABASE " + dataset);
    hive.execute("USE " + dataset);
    Path file = ROOT.resolve("q-files/datasets/" + dataset + ".sql");
    for (Statement statement : new QScript(file).statements) {
      hive.execute(statement.sql);
    }
    TABLES_OF_DATASET.put(dataset, hive.execute("SHOW TABLES"));
    hive.reset();
  }

  private static void move(List<String> tables, String from, String to) throws SQLException {
    for (String table : tables) {
      hive.execute(String.format("ALTER TABLE %s.`%s` RENAME TO %s.`%2$s`", from, table, to));
    }
  }
}
