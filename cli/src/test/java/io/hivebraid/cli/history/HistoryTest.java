package io.hivebraid.cli.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.hivebraid.cli.walk.Problems;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  private static final String ANA = "5cd24597-5546-46c4-ba2d-4e71dc060592 Handler: Thread-66";
  private static final String BEN = "1b03a75a-456d-401b-879f-bd5cf8904352 Handler: Thread-66";
  private static final String APACHE = "%sT%s,123  %s [%s] ql.Driver: %s\n";

  @TempDir Path folder;

  private final Problems problems = new Problems(problem -> {});
  private final StringBuilder log = new StringBuilder();
  private String layout = APACHE;
  private int second;

  @ParameterizedTest
  @ValueSource(
      strings = {
        APACHE,
        "%sT%s,123 %s  [%s]: ql.Driver (Driver.java:compile(554)) - %s\n",
        "%s %s,123 %s  org.apache.hadoop.hive.ql.Driver: [%s]: %s\r\n"
      })
  void interleavedSessionsKeepTheirOwnDatabaseTextAndTime(String ownLayout) throws IOException {
    layout = ownLayout;
    run(ANA, "1", "-- start\nUSE `Sales`", 0.5);
    String lines = "SELECT *\nFROM t WHERE at = '\n2024-01-31 02:00:00'\n\nAND n = 1";
    compile(ANA, "2", lines);
    compile(BEN, "3", "SELECT * FROM t WHERE at = 'x' AND n = 2");
    complete("3", 7);
    complete("2", 30);
    // It never ran, since the database does not exist.
    compile(ANA, "4", "USE nowhere");
    run(ANA, "5", "select * from t where at = 'y' and n = 3", 10);
    save("hive.log");

    History history = read("other");
    assertThat(history.groups())
        .extracting(QueryGroup::database, QueryGroup::runs, QueryGroup::seconds)
        .containsExactly(tuple("sales", 2, 40.0), tuple("other", 1, 7.0));
    assertThat(history.groups().get(0).sql()).contains("'y'");
    assertThat(history.seconds()).isEqualTo(47.5);
  }

  @Test
  void aRunAndItsSessionSpanRotatedFilesWhateverTheirNames() throws IOException {
    String sql = "INSERT INTO t\nSELECT * FROM s";
    run(ANA, "1", "USE sales", 0);
    compile(ANA, "2", sql);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("hive.log.1.gz")))) {
      out.write(log.toString().getBytes(StandardCharsets.UTF_8));
    }
    log.setLength(0);
    complete("2", 60);
    save("hive.log");
    Files.writeString(folder.resolve("hiveserver2.pid"), "4711");

    assertThat(read(null).groups())
        .extracting(QueryGroup::database, QueryGroup::sql, QueryGroup::seconds)
        .containsExactly(tuple("sales", sql, 60.0));
    assertThat(problems.notes()).singleElement().asString().contains("hiveserver2.pid");
  }

  @Test
  void failedRunsAreLeftOutAndRewrittenOnesAreKeptApart() throws IOException {
    run(ANA, "1", "SELECT a FROM t", 50);
    compile(ANA, "2", "SELECT a FROM t");
    record("INFO", ANA, "Braid: rewrote the plan: scans 2 -> 1");
    complete("2", 20);
    compile(ANA, "3", "SELECT a FROM t");
    record("INFO", "Background 3", "Executing command(queryId=3): SELECT a FROM t");
    record("ERROR", "Background 3", "FAILED: Execution Error, return code 2");
    complete("3", 999);
    run(ANA, "4", "EXPLAIN ANALYZE SELECT a FROM t", 1);
    run(ANA, "5", "DROP TABLE t", 1);
    save("hive.log");

    History history = read(null);
    assertThat(history.groups())
        .extracting(QueryGroup::runs, QueryGroup::seconds, QueryGroup::rewrittenSeconds)
        .containsExactly(tuple(2, 70.0, 20.0));
    assertThat(history.failedRuns()).isOne();
  }

  @Test
  void aStatementThatIsTooLongToHoldCountsOnlyInTheTotal() throws IOException {
    run(ANA, "1", "SELECT a" + ", a".repeat(LogLines.LONGEST) + " FROM t", 5);
    save("hive.log");
    History history = read(null);
    assertThat(history.groups()).isEmpty();
    assertThat(history.seconds()).isEqualTo(5);
  }

  @Test
  void onlyTheShortestQueriesAreDroppedToBoundTheMemory() {
    History history = new History(null, 10_000);
    history.add(new Run("1", null, "SELECT * FROM slow", 1000, false, false));
    for (int i = 0; i < 5000; i++) {
      history.add(new Run("1", null, "SELECT * FROM t" + i, 1, false, false));
    }
    assertThat(history.groups())
        .hasSizeLessThan(40)
        .first()
        .extracting(QueryGroup::seconds)
        .isEqualTo(1000.0);
    assertThat(history.seconds()).isEqualTo(6000);
  }

  @Test
  void aCopyOfALogIsNotCountedTwice() throws IOException {
    run(ANA, "1", "SELECT a FROM t", 50);
    save("hive.log");
    save("hive.log.copy");
    assertThatThrownBy(() -> read(null)).hasMessageContaining("twice");
  }

  private void run(String thread, String id, String sql, double seconds) {
    compile(thread, id, sql);
    complete(id, seconds);
  }

  private void compile(String thread, String id, String sql) {
    record("INFO", thread, "Compiling command(queryId=" + id + "): " + sql);
    record(
        "INFO", thread, "Completed compiling command(queryId=" + id + "); Time taken: 9.0 seconds");
  }

  private void complete(String id, double seconds) {
    record(
        "INFO",
        "Background " + id,
        "Completed executing command(queryId=" + id + "); Time taken: " + seconds + " seconds");
  }

  private void record(String level, String thread, String message) {
    log.append(layout.formatted("2024-01-31", "02:00:" + (10 + second++), level, thread, message));
  }

  private void save(String name) throws IOException {
    Files.writeString(folder.resolve(name), log);
  }

  private History read(String database) throws IOException {
    History history = new History(database);
    new LogFiles(List.of(folder), StandardCharsets.UTF_8, problems).read(history::add, step -> {});
    return history;
  }
}
