package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hivebraid.cli.rows.ResultRows;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Year;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive's own services compile queries too, with the site file's hook but no user's jars. */
class InstalledServicesIT {
  @ParameterizedTest
  @CsvSource({
    "REWRITING_SERVICES, rewrote the plan",
    "ADVISING_SERVICES, (would rewrite|left) the plan"
  })
  void theyWorkAfterTheDocumentedInstall(Server.Kind kind, String report) throws Exception {
    Server server = Server.get(kind);
    try (Client client = Client.ofAdministrator(server)) {
      ResultRows totals = client.runStock(Client.FUSED + " HAVING s.shop > 0");
      // An open transaction of the statistics updater would hold compaction back.
      client.run(
          "CREATE TABLE nightly (shop INT, city STRING, total BIGINT)"
              + " STORED AS ORC TBLPROPERTIES ('transactional'='true', 'skip.stats.autoupdate'='true')");

      int earlier = server.reports().size();
      // Hive keeps the next run's time in 32 bits, so a far year would be due at once.
      client.run(
          "CREATE SCHEDULED QUERY load CRON '0 0 0 1 1 ? %d' AS INSERT INTO nightly %s"
              .formatted(Year.now().getValue() + 2, Client.FUSED));
      client.run("ALTER SCHEDULED QUERY load EXECUTE");
      awaitAnswer(client, "SELECT * FROM nightly LIMIT 1", "city-");
      assertThat(server.reports().stream().skip(earlier))
          .anyMatch(line -> line.matches(".*Braid: " + report + ".*"));

      client.run("DELETE FROM nightly WHERE shop = 0");
      server.requestCompaction("nightly");
      awaitAnswer(client, "SHOW COMPACTIONS", "ready for cleaning");
      Client.assertSameRows(totals, client.run("SELECT * FROM nightly"));

      client.set("hive.stats.column.autogather", false);
      // The updater takes only managed tables, and so only transactional ones.
      client.run(
          "CREATE TABLE unanalyzed (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
      client.run("INSERT INTO unanalyzed SELECT shop + 7000 FROM shops");
      awaitAnswer(client, "DESCRIBE FORMATTED unanalyzed n", "7399");
    }
  }

  private static void awaitAnswer(Client client, String sql, String text) throws SQLException {
    await(sql)
        .atMost(Duration.ofMinutes(4))
        .pollInterval(Duration.ofSeconds(2))
        // Hive may fail to read an empty table while its first rows are being written.
        .ignoreExceptionsInstanceOf(SQLException.class)
        .untilAsserted(() -> assertThat(client.run(sql).text()).contains(text));
  }
}
