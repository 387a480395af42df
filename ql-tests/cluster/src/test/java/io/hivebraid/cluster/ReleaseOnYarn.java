package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A HiveServer2 of Hive 3.1 and its tasks, all on Java 8, with the jar from ADD JAR. */
class ReleaseOnYarn {
  private static final String TOTALS = "(SELECT shop, sum(qty) AS total FROM sales GROUP BY shop)";
  private static final String SHARED_SCAN =
      "SELECT s.id, t.total FROM sales s JOIN " + TOTALS + " t ON s.shop = t.shop WHERE s.qty = 3";
  private static final String HOT_KEY =
      "SELECT s.id, h.city FROM (SELECT id, if(id % 2 = 0, 7, id % 997) AS shop FROM sales) s"
          + " LEFT JOIN shops h ON s.shop = h.shop";
  private static final String LONE_AGGREGATE =
      "SELECT card, count(DISTINCT shop) FROM sales GROUP BY card";
  private static final String WINDOW =
      "SELECT id, rank() OVER (PARTITION BY shop ORDER BY qty) FROM sales";
  private static final String MAP_JOIN =
      "SELECT s.id, h.city FROM sales s JOIN shops h ON s.shop = h.shop WHERE s.qty = 3";

  @TempDir Path directory;

  @BeforeAll
  static void theServerIsHive3() throws Exception {
    try (Client client = Client.ofAdministrator(Server.get(Server.Kind.BARE))) {
      assertThat(client.run("SELECT version()").text()).startsWith("3.1.");
    }
  }

  @Test
  void eachKindOfRewriteGivesStockRowsOnTez() throws Exception {
    try (Client client = Client.withAddedJar()) {
      assertRewrite(client, Client.FUSED, "kind: job-flow");
      assertRewrite(client, SHARED_SCAN, "kind: input");
      assertRewrite(client, SHARED_SCAN, "kind: transit");
      assertRewrite(client, Client.TRIANGLES, "Multiway Join Operator");
      assertRewrite(client, LONE_AGGREGATE, "Cell Aggregate Operator");
      assertRewrite(client, WINDOW, "Cell Window Operator");
      client.set("hive.auto.convert.join", true);
      // Hive 3.1's default join may spill its table, which Braid's does not.
      client.set("hive.mapjoin.hybridgrace.hashtable", false);
      assertRewrite(client, MAP_JOIN, "kind: broadcast");
    }
  }

  @Test
  void aHotKeyIsSpread() throws Exception {
    try (Client client = Client.withAddedJar()) {
      client.set("hive.optimize.cell.skew.rows", 100);
      client.set("mapreduce.job.reduces", 3);
      assertRewrite(client, HOT_KEY, "1 hot key");
    }
  }

  @Test
  void aFusedJobGivesStockRowsOnMapReduce() throws Exception {
    try (Client client = Client.withAddedJar()) {
      client.use(Engine.MR);
      assertRewrite(client, Client.FUSED, "Demux Operator");
    }
  }

  @Test
  void theCommandsReachTheServer() throws Exception {
    Files.writeString(
        directory.resolve("nightly.sql"),
        "CREATE TABLE made AS %1$s;\nINSERT OVERWRITE TABLE shops SELECT shop, city FROM (%1$s) totals;\n%1$s;\n"
            .formatted(Client.FUSED));
    assertThat(succeed("advise", "nightly.sql", "--details")).contains("nightly.sql:3", "job-flow");
    assertThat(succeed("check", "nightly.sql")).contains("3 compared, 3 rewritten, 0 different.");
    succeed("explain", "nightly.sql", "--html", "page.html");
    assertThat(directory.resolve("page.html")).content().contains("<svg", "sales");
  }

  private static void assertRewrite(Client client, String query, String mark) throws Exception {
    assertThat(client.run("EXPLAIN " + query).text()).contains(mark);
    Client.assertSameRows(client.runStock(query), client.runRewritten(query));
  }

  private String succeed(String... arguments) throws Exception {
    Stream<String> server =
        Stream.of(
            "--url",
            Server.get(Server.Kind.BARE).url(),
            "--user",
            Server.ADMIN,
            "--jar",
            "hdfs:///apps/hive-braid/hive-braid.jar",
            "--mode",
            "always");
    Command command =
        Command.run(directory, Stream.concat(Stream.of(arguments), server).toArray(String[]::new));
    assertThat(command.status()).as(command.output()).isZero();
    return command.output();
  }
}
