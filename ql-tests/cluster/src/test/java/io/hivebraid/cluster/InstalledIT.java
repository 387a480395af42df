package io.hivebraid.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jar arrives by conf/braid-site.xml, for users who could not have added it. */
class InstalledIT {
  @ParameterizedTest
  @EnumSource(Engine.class)
  void bothRewritesGiveStockRows(Engine engine) throws Exception {
    try (Client user = Client.ofInstalledServer("ann")) {
      user.rewriteAlways();
      user.use(engine);
      user.assertBothRewritesGiveStockRows();
    }
  }

  @Test
  void aUserCanChangeBraidsSettingsButNotInstallIt() throws Exception {
    try (Client user = Client.ofInstalledServer("ann")) {
      assertThatThrownBy(() -> user.run("ADD JAR " + Hadoop.PLUGIN))
          .hasMessageContaining("Permission denied");
      assertThatThrownBy(() -> user.set("hive.semantic.analyzer.hook", ""))
          .hasMessageContaining("Cannot modify");

      assertThat(user.run("EXPLAIN " + Client.FUSED).text())
          .contains("mode: advise", "rewritten: false");
      user.set("hivevar:" + Client.MODE, "always");
      assertThat(user.run("EXPLAIN " + Client.FUSED).text()).contains("rewritten: true");
      user.useBraid(false);
      assertThat(user.run("EXPLAIN " + Client.FUSED).text()).doesNotContain("Braid");
    }
  }

  @Test
  void aTableThatWasNotGrantedStaysClosed() throws Exception {
    try (Client owner = Client.ofInstalledServer(Server.ADMIN);
        Client user = Client.ofInstalledServer("ann")) {
      owner.run("SET ROLE admin");
      owner.run("CREATE TABLE private_shops AS SELECT * FROM shops");
      String query = Client.FUSED.replace("shops", "private_shops");
      user.rewriteAlways();
      String denial = "Permission denied: Principal [name=ann, type=USER]";
      assertThatThrownBy(() -> user.runStock(query)).hasMessageContainingAll(denial, "private");
      assertThatThrownBy(() -> user.run(query)).hasMessageContainingAll(denial, "private");

      owner.run("GRANT SELECT ON private_shops TO USER ann");
      Client.assertSameRows(user.runStock(query), user.runRewritten(query));
    }
  }

  @Test
  void theOperationLogHasTheReportAtEveryLevel() throws Exception {
    for (String level : List.of("EXECUTION", "PERFORMANCE", "VERBOSE")) {
      try (Client user = Client.ofInstalledServer("ann")) {
        user.set("hive.server2.logging.operation.level", level);
        assertThat(user.log(Client.FUSED).lines().filter(line -> line.contains("Braid: ")))
            .singleElement()
            .asString()
            .contains("job-flow of ")
            .doesNotContain("Braid: rewrote");
      }
    }
  }

  @Test
  void logsAndCountersHoldNoRowData() throws Exception {
    String query =
        "SELECT a.card, a.n, b.id FROM (SELECT card, count(*) AS n FROM sales GROUP BY card) a"
            + " JOIN sales b ON a.card = b.card";
    String value = "card-";
    try (Client user = Client.ofInstalledServer("ann")) {
      user.rewriteAlways();
      user.set("hive.optimize.correlation.memory", 20_000);
      user.set("hive.server2.logging.operation.level", "VERBOSE");
      user.set("hive.tez.exec.print.summary", true);
      assertThat(user.runRewritten(query).lines()).allMatch(row -> row.startsWith(value));
      assertThat(user.log(query)).contains("BRAID_SPILLS").doesNotContain(value);
      assertThat(braidsLogLines()).isNotEmpty().noneMatch(line -> line.contains(value));
    }
  }

  /** From the server and from every container. */
  private static List<String> braidsLogLines() throws IOException {
    List<String> lines = new ArrayList<>();
    for (File log : FileUtils.listFiles(Hadoop.DIRECTORY.toFile(), new String[] {"log"}, true)) {
      if (log.getName().matches("(hive|hadoop)\\.log")) {
        lines.addAll(FileUtils.readLines(log, StandardCharsets.UTF_8));
      }
    }
    lines.removeIf(line -> !line.matches("(?i).*(braid[:_ ]|mux|cell).*"));
    return lines;
  }
}
