package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.rows.ResultRows;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Transactional tables, and what is built on them. */
class AddedJarTransactionsIT {
  private static final String TOTALS = "(" + Client.FUSED + ")";
  private static final String ACID = " STORED AS ORC TBLPROPERTIES ('transactional'='true')";

  @Test
  void changesStoreTheSameRowsInTheSameBuckets() throws Exception {
    List<String> changes =
        List.of(
            "INSERT INTO %s SELECT * FROM " + TOTALS + " t WHERE shop < 300",
            "UPDATE %s SET city = 'busy' WHERE shop IN (SELECT shop FROM "
                + TOTALS
                + " t WHERE total > 300)",
            "DELETE FROM %s WHERE shop IN (SELECT shop FROM " + TOTALS + " t WHERE total < 297)",
            "MERGE INTO %s AS d USING "
                + TOTALS
                + " t ON d.shop = t.shop WHEN MATCHED AND t.total = 299 THEN DELETE"
                + " WHEN MATCHED THEN UPDATE SET total = d.total + t.total"
                + " WHEN NOT MATCHED THEN INSERT VALUES (t.shop, 'new', t.total)");
    try (Client client = Client.withAddedJar()) {
      for (String table : List.of("by_stock", "by_braid")) {
        client.run("DROP TABLE IF EXISTS " + table);
        client.run(
            "CREATE TABLE %s (shop INT, city STRING, total BIGINT)".formatted(table)
                + " CLUSTERED BY (shop) INTO 3 BUCKETS"
                + ACID);
      }
      ResultRows before = ResultRows.NONE;
      for (String change : changes) {
        client.runStock(change.formatted("by_stock"));
        client.runRewritten(change.formatted("by_braid"));

        ResultRows after = stored(client, "by_braid");
        Client.assertSameRows(stored(client, "by_stock"), after);
        assertThat(after.lines()).isNotEqualTo(before.lines());
        assertThat(statistics(client, "by_braid"))
            .isNotEmpty()
            .isEqualTo(statistics(client, "by_stock"));
        before = after;
      }
      // Both scans have to skip the deleted rows.
      String reading =
          "SELECT a.shop, a.total, b.n FROM by_braid a JOIN"
              + " (SELECT shop, count(*) AS n FROM by_braid GROUP BY shop) b ON a.shop = b.shop";
      Client.assertSameRows(client.runStock(reading), client.runRewritten(reading));
    }
  }

  @Test
  void aFaultyDemuxWritesNothingAndTheRerunThenWritesOnce() throws Exception {
    String insert =
        "INSERT INTO nightly SELECT shop, city, %s FROM %s t"
            .formatted(Trouble.Kind.THROW_IN_DEMUX.after(50).on("total"), TOTALS);
    try (Client client = Client.withAddedJar()) {
      client.set("tez.am.task.max.failed.attempts", 2);
      client.run("DROP TABLE IF EXISTS nightly");
      client.run("CREATE TABLE nightly (shop INT, city STRING, total BIGINT)" + ACID);
      client.run("INSERT INTO nightly VALUES (-1, 'old', 0)");

      assertThatThrownBy(() -> client.run(insert)).hasMessageContaining("made to fail");
      assertThat(client.run("SELECT * FROM nightly").lines()).containsExactly("-1\told\t0");

      client.set("hive.optimize.correlation.strict", false);
      assertThat(client.log(insert))
          .containsPattern("Braid: the rewritten plan failed.*made to fail")
          .contains("Braid: stands aside");
      Client.assertSameRows(
          client.runStock(Client.FUSED + " UNION ALL SELECT -1, 'old', 0"),
          client.run("SELECT * FROM nightly"));
    }
  }

  @Test
  void materializedViewsAndTheResultsCacheKeepWorking() throws Exception {
    String query = Client.FUSED.replaceAll("(sales|shops)", "live_$1");
    try (Client client = Client.withAddedJar()) {
      client.run("CREATE TABLE live_sales" + ACID + " AS SELECT * FROM sales");
      client.run("CREATE TABLE live_shops" + ACID + " AS SELECT * FROM shops");
      ResultRows stock = client.runStock(query);

      client.set("hive.query.results.cache.enabled", true);
      Client.assertSameRows(stock, client.runRewritten(query));
      assertThat(client.run("EXPLAIN " + query).text()).contains("Cached Query Result: true");
      Client.assertSameRows(stock, client.run(query));
      client.set("hive.query.results.cache.enabled", false);

      client.runRewritten("CREATE MATERIALIZED VIEW live_totals AS " + query);
      Client.assertSameRows(stock, client.run("SELECT * FROM live_totals"));

      client.run("INSERT INTO live_sales VALUES (-1, 7, 1000, 'card-0')");
      stock = client.runStock(query);
      client.run("ALTER MATERIALIZED VIEW live_totals REBUILD");
      assertThat(client.run("EXPLAIN " + query).text()).contains("alias: default.live_totals");
      Client.assertSameRows(stock, client.run(query));
    }
  }

  private static ResultRows stored(Client client, String table) throws SQLException {
    return client.runStock("SELECT *, ROW__ID.bucketid FROM " + table + " ORDER BY shop");
  }

  private static List<String> statistics(Client client, String table) throws SQLException {
    return client.run("SHOW TBLPROPERTIES " + table).lines().stream()
        .filter(line -> line.matches("(numFiles|numRows|COLUMN_STATS_ACCURATE)\t.*"))
        .toList();
  }
}
