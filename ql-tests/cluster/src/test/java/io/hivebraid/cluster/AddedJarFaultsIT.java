package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cluster.Trouble.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.FileUtils;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks that die, run long or are cancelled. */
class AddedJarFaultsIT {
  /** So little that a Mux has sent blocks, and a Demux has spilled, when the trouble starts. */
  private static final int TINY_MEMORY = 20_000;

  /** A million pairs that only a fused reducer sees, and that reach no sink. */
  private static final String PAIRS =
      "SELECT a.shop, sum(%s) FROM sales a JOIN sales b ON a.shop = b.shop GROUP BY a.shop, a.qty";

  @ParameterizedTest
  @EnumSource(Engine.class)
  void fusedAttemptsThatDieMidwayAreRetried(Engine engine) throws Exception {
    String query =
        "SELECT s.shop, count(*) AS n, %2$s AS total FROM (SELECT * FROM sales WHERE %1$s >= 0) s"
            + " JOIN shops h ON s.shop = h.shop GROUP BY s.shop, h.city";
    dieOnBothSides(engine, query, "id", 15_000, "sum(s.qty)");
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void multiwayAttemptsThatDieMidwayAreRetried(Engine engine) throws Exception {
    String query =
        "SELECT r.src AS a, s.src AS b, %2$s AS c FROM (SELECT * FROM edges WHERE %1$s >= 0) r JOIN edges s"
            + " ON r.dst = s.src JOIN edges t ON t.src = r.src AND t.dst = s.dst";
    dieOnBothSides(engine, query, "src", 2000, "t.dst + s.src");
  }

  /**
   * A shuffle without a key deals rows out in the order in which they come. So a fused reducer that
   * runs again must repeat that order, or the consumers of its two attempts lose and double rows.
   */
  @Test
  void aFusedReducerRunsAgainAfterAConsumerHasReadItsOutput() throws Exception {
    // Tez merges the mappers' outputs in the order of their sizes, which padding makes vary.
    String padding = "max(IF(rand() < 0.002, repeat('x', 20000), ''))";
    String query =
        "SELECT %s, n, total FROM (SELECT a.k, a.n + length(a.pad) * 0 AS n, b.total FROM"
            + (" (SELECT k, count(*) AS n, "
                + padding
                + " AS pad FROM scattered GROUP BY k) a JOIN")
            + " (SELECT k, sum(id) AS total FROM scattered WHERE id > 9 GROUP BY k) b ON a.k = b.k"
            + " SORT BY total) t";
    Trouble.Use loss = Kind.LOSE_SHUFFLES.after(1);
    try (Client client = Client.withAddedJar()) {
      client.set("mapreduce.job.reduces", 6);
      client.set("hive.merge.tezfiles", false);
      client.run(
          "CREATE TEMPORARY EXTERNAL TABLE scattered STORED AS ORC AS"
              + " SELECT id, id % 4999 AS k FROM sales DISTRIBUTE BY id");
      ResultRows stock = client.runStock(query.formatted("k"));
      // A mapper for each file, and a sort that stays below the function.
      client.set("tez.grouping.min-size", 1);
      client.set("tez.grouping.max-size", 2);
      client.set("hive.cbo.enable", false);
      client.set("hive.remove.orderby.in.subquery", false);
      // Room for one task at a time, so that the other consumers have yet to fetch.
      client.set("hive.tez.container.size", 1536);
      client.set("mapreduce.job.reduces", 3);
      client.set("hive.optimize.correlation.cells", 3);

      Client.assertSameRows(stock, client.runRewritten(query.formatted(loss.on("k"))));

      // Later attempts have written output in the fused vertex, and in the scan above it.
      assertThat(Trouble.shuffledOutputs(Hadoop.DIRECTORY))
          .extracting(file -> file.getParentFile().getName())
          .filteredOn(attempt -> attempt.matches(".*_\\d{6}_[1-9]_.*"))
          .extracting(attempt -> attempt.replaceFirst("_\\d{6}_[1-9]_.*", ""))
          .satisfies(vertices -> assertThat(Set.copyOf(vertices)).hasSizeGreaterThan(1));
    }
  }

  /**
   * Hive lets no speculative attempt commit: it refuses them on Tez, and turns them off elsewhere.
   */
  @Test
  void speculationIsRefusedAsWithoutBraid() throws Exception {
    try (Client client = Client.withAddedJar()) {
      client.set("tez.am.speculation.enabled", true);
      client.use(Engine.TEZ);
      assertThatThrownBy(() -> client.runStock(Client.FUSED)).hasMessageContaining("return code 3");
      assertThatThrownBy(() -> client.runRewritten(Client.FUSED))
          .hasMessageContaining("return code 3");
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void longWorkOnOneCellIsNotTakenForAHang(Engine engine) throws Exception {
    Duration patience = Duration.ofSeconds(20);
    // 400 pauses, which is twice as long.
    Trouble.Use crawl = Kind.CRAWL.after(2500);
    try (Client client = Client.withAddedJar()) {
      client.set("tez.task.progress.stuck.interval-ms", patience.toMillis());
      client.set("mapreduce.task.timeout", patience.toMillis());
      client.set("mapreduce.job.reduces", 1);
      client.set("hive.optimize.correlation.cells", 1);
      client.use(engine);
      Client.assertSameRows(
          client.runStock(PAIRS.formatted("a.id + b.id")),
          client.runRewritten(PAIRS.formatted(crawl.on("a.id + b.id"))));
      assertThat(crawl.marker()).exists();
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void aCancelledQueryStopsAndLeavesNoSpillFile(Engine engine) throws Exception {
    // Left alone, it would take a quarter of an hour.
    Trouble.Use crawl = Kind.CRAWL.after(100);
    try (Client client = Client.withAddedJar();
        HiveStatement statement = client.statement()) {
      client.set("hive.optimize.correlation.memory", TINY_MEMORY);
      client.set("mapreduce.job.reduces", 1);
      client.use(engine);
      FutureTask<Boolean> query =
          new FutureTask<>(() -> statement.execute(PAIRS.formatted(crawl.on("a.id + b.id"))));
      new Thread(query).start();
      await()
          .atMost(Duration.ofMinutes(5))
          .failFast(query::isDone)
          .until(() -> Files.exists(crawl.marker()) && isAnySpillFileOpen());

      statement.cancel();

      await().atMost(Duration.ofMinutes(1)).until(() -> query.isDone() && !isAnySpillFileOpen());
      assertThatThrownBy(query::get).hasMessageContaining("cancelled");
      assertThat(FileUtils.listFiles(Hadoop.DIRECTORY.toFile(), new String[] {"spill"}, true))
          .isEmpty();
    }
  }

  /**
   * Stores the query twice, the second time with a death on each side of the shuffle. Each row must
   * then be in the same reducer's file as before.
   */
  private static void dieOnBothSides(
      Engine engine, String query, String mapValue, int mapRows, String reduceValue)
      throws Exception {
    Trouble.Use inMap = Kind.DIE.after(mapRows);
    Trouble.Use inReduce = Kind.DIE.after(100);
    String troubled = query.formatted(inMap.on(mapValue), inReduce.on(reduceValue));
    try (Client client = Client.withAddedJar()) {
      client.set("hive.optimize.correlation.memory", TINY_MEMORY);
      client.use(engine);

      store(client, "retried", troubled);
      assertThat(inMap.marker()).exists();
      assertThat(inReduce.marker()).exists();
      store(client, "undisturbed", troubled);

      Client.assertSameRows(
          client.runStock(query.formatted(mapValue, reduceValue)),
          client.run("SELECT * FROM retried"));
      Client.assertSameRows(withReducer(client, "undisturbed"), withReducer(client, "retried"));
    }
  }

  private static void store(Client client, String table, String query) throws SQLException {
    client.run("DROP TABLE IF EXISTS " + table);
    client.set("hive.stats.column.autogather", false);
    client.runRewritten(
        "CREATE EXTERNAL TABLE %s TBLPROPERTIES ('external.table.purge'='true') AS %s"
            .formatted(table, query));
  }

  private static ResultRows withReducer(Client client, String table) throws SQLException {
    return client.run("SELECT *, regexp_extract(INPUT__FILE__NAME, '/([0-9]+)_', 1) FROM " + table);
  }

  /** A spill file has no name once it is open, so only the processes can tell of it. */
  private static boolean isAnySpillFileOpen() throws IOException {
    Process find =
        new ProcessBuilder("sh", "-c", "find /proc/[0-9]*/fd -lname '*/braid*.spill*'")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return find.getInputStream().readAllBytes().length > 0;
  }
}
