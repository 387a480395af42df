package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With a budget far below the data, fused steps spill and still give stock Hive's rows. */
class MemoryIT {
  private static final int BUDGET = 200_000;

  private static Shop shop;

  @BeforeAll
  static void createTables() throws IOException, SQLException {
    shop = new Shop(Engine.TEZ);
    shop.run(
        "CREATE TABLE hot STORED AS ORC AS SELECT IF(n % 2 = 0, 0, n) AS k, n, concat('row ', n) AS s"
            + numbers(60_000));
    shop.run("CREATE TABLE keyed STORED AS ORC AS SELECT n AS k, n % 7 AS v" + numbers(40_000));
    shop.run("ALTER TABLE keyed UPDATE STATISTICS SET ('numRows'='10', 'rawDataSize'='80')");
    shop.run(
        "CREATE TABLE wide STORED AS ORC AS SELECT n % 5 AS k, repeat(md5(CAST(n AS STRING)), 32768) AS s"
            + numbers(20));
    shop.run(
        "CREATE TABLE pair STORED AS ORC AS SELECT n % 2 AS k, n, md5(CAST(n AS STRING)) AS s"
            + numbers(600));
    BraidCounters.listenTo(shop);
    shop.session.set("hivevar:hive.optimize.correlation.memory", BUDGET);
  }

  @AfterAll
  static void close() throws SQLException {
    shop.close();
  }

  @Test
  void cellsSplitWhenTheStatisticsAreFarTooLow() throws Exception {
    String query =
        "SELECT count(*), sum(total) FROM (SELECT a.k, sum(a.v * b.v) AS total FROM keyed a JOIN keyed b ON a.k = b.k GROUP BY a.k) t";
    shop.assertRewrites(query);
    shop.assertStockRows(query);
    assertThat(BraidCounters.get("BRAID_CELL_SPLITS")).isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT h.k, count(DISTINCT h.s) FROM hot h LEFT JOIN keyed d ON h.k = d.k GROUP BY h.k HAVING count(*) > 1",
        "SELECT sum(hash(s, place)) FROM (SELECT h.s, row_number() OVER (PARTITION BY h.k ORDER BY h.s DESC) AS place FROM hot h JOIN keyed d ON h.k = d.k) t",
        "SELECT count(*), sum(n) FROM hot h JOIN (SELECT k, avg(n) AS mean FROM hot GROUP BY k) m ON h.k = m.k WHERE h.n < m.mean"
      })
  void oneKeyHoldsHalfTheRows(String query) throws Exception {
    assertSpills(query);
  }

  @Test
  void rowsOfAMegabyte() throws Exception {
    assertSpills(
        "SELECT w.k, md5(w.s), length(m.last) FROM wide w JOIN (SELECT k, max(s) AS last FROM wide GROUP BY k) m ON w.k = m.k");
  }

  /** Each key of the 600 rows makes 90,000 pairs, which are several times the budget. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a.k, count(*), max(a.s), min(b.s) FROM pair a JOIN pair b ON a.k = b.k WHERE a.n <> b.n GROUP BY a.k",
        "SELECT a.k, count(DISTINCT b.s), max(concat(a.s, b.s)) FROM pair a JOIN pair b ON a.k = b.k GROUP BY a.k",
        "SELECT a.k, size(collect_set(substr(concat(a.s, b.s), 30, 3))), percentile(a.n + b.n, 0.5) FROM pair a JOIN pair b ON a.k = b.k GROUP BY a.k",
        "SELECT a.k, max(concat(a.s, b.s, c.top)) FROM pair a JOIN pair b ON a.k = b.k JOIN (SELECT k, max(s) AS top FROM pair GROUP BY k) c ON a.k = c.k GROUP BY a.k"
      })
  void theOutputOfAJoinIsNotStored(String query) throws Exception {
    shop.session.set("hivevar:hive.optimize.correlation.memory", 10 * BUDGET);
    try {
      shop.assertRewrites(query);
      shop.assertStockRows(query);
      assertThat(BraidCounters.get("BRAID_CELL_ROWS")).isPositive();
      assertThat(BraidCounters.get("BRAID_SPILLED_BYTES")).isLessThan(BUDGET);
    } finally {
      shop.session.set("hivevar:hive.optimize.correlation.memory", BUDGET);
    }
  }

  @Test
  void aRowWithANullKeyIsSpilledOnce() throws Exception {
    assertSpills(
        "SELECT count(*), max(top), sum(total) FROM (SELECT h.k, max(h.s) AS top, sum(d.v) AS total FROM (SELECT nullif(k, 0) AS k, s FROM hot) h LEFT JOIN keyed d ON h.k = d.k GROUP BY h.k) t");
    assertThat(BraidCounters.get("BRAID_SPILLED_BYTES"))
        .isLessThan(BraidCounters.get("BRAID_BYTES_SENT") * 3 / 2);
  }

  @Test
  void wideRowsOfTwoReaders() throws Exception {
    assertSpills("SELECT count(*), sum(IF(a.s = b.s, 1, 0)) FROM wide a JOIN wide b ON a.k = b.k");
  }

  private static void assertSpills(String query) throws SQLException, IOException {
    shop.assertRewrites(query);
    shop.assertStockRows(query);
    for (String counter :
        List.of("CELLS", "SPILLS", "SPILLED_BYTES", "BLOCKS_SENT", "BYTES_SENT")) {
      assertThat(BraidCounters.get("BRAID_" + counter)).as(counter).isPositive();
    }
  }

  private static String numbers(int count) {
    return " FROM (SELECT posexplode(split(space(%d), ' ')) AS (n, blank)) numbers"
        .formatted(count - 1);
  }
}
