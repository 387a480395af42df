package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cluster.Trouble.Kind;
import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each remedy for skew, when the mappers are lost after one reducer has read their output. */
class AddedJarSkewIT {
  private static Client client;

  @BeforeAll
  static void connect() throws Exception {
    client = Client.withAddedJar();
    client.set("hive.stats.column.autogather", false);
    // A transactional table, whose files the sample reads without Hive's help.
    client.run(
        "CREATE TRANSACTIONAL TABLE visits STORED AS ORC AS SELECT id, qty,"
            + " CASE WHEN id % 10 < 5 THEN 7 WHEN id % 10 < 7 THEN NULL ELSE id % 997 END AS shop"
            + " FROM sales");
    client.set("hive.optimize.cell.skew.rows", 100);
    client.set("mapreduce.job.reduces", 3);
    // Room for one task at a time, so that the other reducers have yet to fetch.
    client.set("hive.tez.container.size", 1536);
  }

  @AfterAll
  static void close() throws Exception {
    client.run("DROP TABLE visits");
    client.close();
  }

  static Stream<Arguments> remedies() {
    return Stream.of(
        Arguments.of(
            "1 hot key; NULL keys",
            "SELECT v.id, %s FROM visits v LEFT JOIN shops h ON v.shop = h.shop",
            "concat(v.qty, h.city)"),
        // The rows of the hot key are all alike, and a side that is kept is copied.
        Arguments.of(
            "copied up to",
            "SELECT v.shop, %s FROM visits v FULL JOIN shops h ON v.shop = h.shop",
            "concat(v.shop, h.city)"),
        Arguments.of(
            "Reducer 2 parts",
            "SELECT shop, %s, count(*) FROM visits GROUP BY shop",
            "count(DISTINCT id)"),
        Arguments.of("partial aggregate:", "SELECT shop, %s FROM visits GROUP BY shop", "sum(qty)"),
        Arguments.of(
            "ranks kept: 2",
            "SELECT shop, %s FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY id) AS n"
                + " FROM visits) t WHERE n <= 2",
            "id + n"),
        Arguments.of(
            "shares of heavy keys",
            "SELECT v.id, %s FROM visits v JOIN edges r ON v.shop = r.src"
                + " JOIN edges s ON r.dst = s.src AND s.dst = v.qty",
            "v.id + r.dst + s.src"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("remedies")
  void mappersRunAgainAfterAReducerHasReadTheirOutput(String remedy, String query, String value)
      throws Exception {
    ResultRows stock = client.runStock(query.formatted(value));
    Trouble.Use loss = Kind.LOSE_SHUFFLES.after(1);
    String troubled = query.formatted(loss.on(value));
    assertThat(client.run("EXPLAIN " + troubled).text()).contains(remedy);

    Client.assertSameRows(stock, client.runRewritten(troubled));
    assertThat(loss.marker()).exists();
    // All that was written before the loss is gone. Vertex 00 is a scan.
    List<File> written = Trouble.shuffledOutputs(Hadoop.DIRECTORY);
    assertThat(written)
        .extracting(file -> file.getParentFile().getName())
        .anyMatch(attempt -> attempt.matches(".*_00_\\d{6}_[1-9]_.*"));
  }

  @Test
  void aBroadcastTableServesTheTasksOfOneContainer() throws Exception {
    String query =
        "SELECT h.city, count(DISTINCT v.id) FROM visits v JOIN shops h ON v.shop = h.shop"
            + " GROUP BY h.city";
    client.set("hive.auto.convert.join", true);
    try {
      assertThat(client.run("EXPLAIN " + query).text()).contains("broadcast join");
      Client.assertSameRows(client.runStock(query), client.runRewritten(query));
    } finally {
      client.set("hive.auto.convert.join", false);
    }
  }
}
