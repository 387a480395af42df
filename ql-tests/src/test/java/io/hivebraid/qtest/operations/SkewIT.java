package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.qtest.SharedHive;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Skew under Braid's default settings, in tables that are larger than their samples. */
class SkewIT {
  private static final int REDUCERS = 8;
  private static final String JOIN =
      "SELECT count(*), sum(c.id * p.id) FROM %s c LEFT JOIN pages p ON c.page = p.page";

  @BeforeAll
  static void createTables() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      // Half the clicks are of one page, and they all lie in the second half of the file.
      shop.run(
          "CREATE TABLE clicks STORED AS ORC AS SELECT id, id AS secret,"
              + " if(id >= 100000, 'home-page', concat('page-', id % 30000)) AS page,"
              + " concat('page-', id DIV 300) AS run"
              + " FROM (SELECT posexplode(split(space(199999), ' ')) AS (id, blank)) t");
      shop.run("CREATE TABLE text_clicks STORED AS TEXTFILE AS SELECT * FROM clicks");
      shop.run(
          "CREATE TABLE pages STORED AS ORC AS"
              + " SELECT page, min(id) AS id FROM clicks GROUP BY page");
    }
  }

  @Test
  void countersShowTheSpreadAndNothingShowsTheKey() throws Exception {
    try (Shop shop = open()) {
      BraidCounters.listenTo(shop);
      for (String table : new String[] {"clicks", "text_clicks"}) {
        assertThat(shop.run("EXPLAIN EXTENDED " + JOIN.formatted(table)).text())
            .contains("spreads: 1 hot key")
            .doesNotContain("home-page");
        shop.assertStockRows(JOIN.formatted(table));
        assertThat(BraidCounters.get("BRAID_HOT_KEYS")).isOne();
        assertThat(fullestToMean()).isBetween(1.0, 1.1);
      }
      shop.session.set("hivevar:hive.optimize.cell.skew", false);
      shop.run(JOIN.formatted("clicks"));
      assertThat(BraidCounters.get("BRAID_HOT_KEYS")).isZero();
      assertThat(fullestToMean()).isBetween(3.9, 4.2);
    }
  }

  @Test
  void keysWhoseRowsAreOnlyStoredTogetherAreNotHot() throws Exception {
    try (Shop shop = open()) {
      shop.session.set("hivevar:hive.optimize.cell.skew.rows", 100);
      shop.session.set("mapreduce.job.reduces", 64);

      assertThat(shop.plan(JOIN.formatted("clicks").replace("c.page", "c.run")))
          .contains("Cell Join Operator")
          .doesNotContain("hot key");
    }
  }

  @Test
  void aHotKeyOutweighsFusing() throws Exception {
    String query =
        "SELECT c.%1$s, sum(c.id * p.id) FROM clicks c LEFT JOIN pages p ON c.%1$s = p.page"
            + " GROUP BY c.%1$s";
    try (Shop shop = open()) {
      // Without a price for starting a vertex, small tables behave like large ones.
      shop.session.set("hivevar:hive.optimize.correlation.cost.vertex.start", 0);

      assertThat(shop.plan(query.formatted("run"))).contains("Cell Handover");
      assertThat(shop.plan(query.formatted("page")))
          .contains("spreads: 1 hot key")
          .doesNotContain("Cell Handover");
    }
  }

  @Test
  void whatASampleShowsReachesOnlyAUserWhoMayReadItsColumns() throws Exception {
    Map<String, String> server =
        Map.of(
            "hive.security.authorization.enabled",
            "true",
            "hive.security.authorization.manager",
            MaskingAuthorizer.class.getName());
    server.forEach(System::setProperty);
    Configurator.setLevel(Driver.class.getName(), Level.INFO);
    try (Shop shop = open()) {
      String forbidden = JOIN.formatted("clicks").replace("c.page", "concat(c.page, c.secret * 0)");
      long before = reports();
      assertThatThrownBy(() -> shop.run(forbidden)).hasMessageContaining("column secret");
      assertThat(reports()).isEqualTo(before);
      assertThat(shop.plan(forbidden)).contains("Cell Join Operator").doesNotContain("hot key");
      assertThat(shop.plan(forbidden.replace("secret", "id"))).contains("hot key");
      before = reports();

      shop.assertStockRows(JOIN.formatted("clicks"));
      assertThat(reports()).isGreaterThan(before);
    } finally {
      Configurator.setLevel(Driver.class.getName(), Level.WARN);
      server.keySet().forEach(System::clearProperty);
    }
  }

  private static long reports() throws Exception {
    try (var lines = Files.lines(SharedHive.get().logFile())) {
      return lines.filter(line -> line.contains("Braid: ") && line.contains("skew of")).count();
    }
  }

  private static double fullestToMean() {
    return (double) REDUCERS
        * BraidCounters.get("BRAID_FULLEST_REDUCER_ROWS")
        / BraidCounters.get("BRAID_CELL_ROWS");
  }

  private static Shop open() throws Exception {
    Shop shop = new Shop(Engine.TEZ);
    shop.session.set("hivevar:hive.optimize.correlation.mode", "cost");
    shop.session.set("mapreduce.job.reduces", REDUCERS);
    return shop;
  }
}
