package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.ResultRows;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jar arrives by ADD JAR from HDFS. */
class AddedJarIT {
  @Test
  void braidIsOnNoClassPath() throws Exception {
    try (Session session = new Session(Server.get(Server.Kind.BARE).connect(Server.ADMIN))) {
      session.execute("EXPLAIN " + Client.FUSED);
      session.useBraid(true);
      // The server keeps the cause, a missing class, to its log.
      assertThatThrownBy(() -> session.execute("EXPLAIN " + Client.FUSED))
          .hasMessage("Error running query");
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void bothRewritesGiveStockRows(Engine engine) throws Exception {
    try (Client client = Client.withAddedJar()) {
      client.use(engine);
      client.assertBothRewritesGiveStockRows();
    }
  }

  @Test
  void aReusedContainerKeepsNothingFromItsEarlierTasks() throws Exception {
    int reducers = 12;
    try (Client client = Client.withAddedJar()) {
      client.set("mapreduce.job.reduces", reducers);
      client.assertBothRewritesGiveStockRows();

      ResultRows containers =
          client.runRewritten(
              "SELECT reflect('java.lang.System', 'getenv', substr(concat(shop, 'CONTAINER_ID'), -12))"
                  + " FROM ("
                  + Client.FUSED
                  + ") t");
      assertThat(containers.lines().stream().distinct())
          .allMatch(name -> name.startsWith("container_"))
          .hasSizeBetween(1, reducers / 2);
    }
  }

  @Test
  void aStageOnCellsShrinksToFitAnInputThatIsSmallerThanPlanned() throws Exception {
    int planned = 8;
    // No estimate sees that the filter keeps only a few rows.
    String query =
        "SELECT s.id, sum(t.qty) AS total FROM sales s JOIN sales t ON s.id = t.id"
            + " WHERE sqrt(s.id) < 2 AND sqrt(t.id) < 2 GROUP BY s.id";
    String store = "CREATE EXTERNAL TABLE %s STORED AS ORC AS " + query;
    try (Client client = Client.withAddedJar()) {
      client.set("hive.exec.reducers.bytes.per.reducer", 2000);
      client.set("mapreduce.job.reduces", -1);
      client.set("hive.exec.reducers.max", planned);
      client.set("hive.stats.column.autogather", false);
      client.set("hive.tez.exec.print.summary", true);
      client.set("hive.tez.auto.reducer.parallelism", false);
      int fixed = launchedTasks(client.log(store.formatted("on_planned_reducers")));
      client.set("hive.tez.auto.reducer.parallelism", true);
      client.runStock(store.formatted("shrunk_by_stock"));

      int adapted = launchedTasks(client.log(store.formatted("shrunk_by_braid")));

      assertThat(fixed).isGreaterThan(planned);
      assertThat(adapted).isLessThanOrEqualTo(fixed - planned / 2);
      Client.assertSameRows(
          client.run("SELECT * FROM shrunk_by_stock"), client.run("SELECT * FROM shrunk_by_braid"));
      assertThat(files(client, "shrunk_by_braid")).isBetween(1, files(client, "shrunk_by_stock"));
    }
  }

  private static int launchedTasks(String log) {
    assertThat(log).contains("BRAID_CELLS");
    return number("TOTAL_LAUNCHED_TASKS: (\\d+)", log);
  }

  private static int files(Client client, String table) throws SQLException {
    return number("numFiles\t(\\d+)", client.run("SHOW TBLPROPERTIES " + table).text());
  }

  private static int number(String regex, String text) {
    return Integer.parseInt(
        Pattern.compile(regex).matcher(text).results().findFirst().orElseThrow().group(1));
  }

  @Test
  void tezMayChangeTheNumberOfReducersAroundAFusedStage() throws Exception {
    String query =
        "SELECT total, count(*) FROM (SELECT s.shop, h.city, sum(s.n) AS total FROM (SELECT card,"
            + " max(shop) AS shop, count(*) AS n FROM sales GROUP BY card) s JOIN shops h"
            + " ON s.shop = h.shop GROUP BY s.shop, h.city) t GROUP BY total";
    try (Client client = Client.withAddedJar()) {
      client.set("mapreduce.job.reduces", -1);
      client.set("hive.exec.reducers.bytes.per.reducer", 2000);
      client.set("hive.exec.reducers.max", 9);
      client.set("hive.optimize.cell.shuffle", false);
      client.set("hive.tez.auto.reducer.parallelism", true);
      assertThat(client.run("EXPLAIN EXTENDED " + query).text()).contains("auto parallelism: true");
      Client.assertSameRows(client.runStock(query), client.runRewritten(query));
      client.assertBothRewritesGiveStockRows();
    }
  }
}
