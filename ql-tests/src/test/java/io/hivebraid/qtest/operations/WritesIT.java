package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The files and statistics that a write leaves. The write_*.q files compare rows and buckets. */
class WritesIT {
  private static final String COLUMNS = "(shop INT, city STRING, total BIGINT)";

  @ParameterizedTest
  @EnumSource(Engine.class)
  void anInsertLeavesTheSameStatistics(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      writeTwice(shop, COLUMNS, "INSERT OVERWRITE TABLE %s " + Shop.FUSED);
      for (String column : List.of("shop", "city", "total")) {
        assertThat(statistics(shop, "by_braid " + column))
            .anyMatch(line -> line.matches("distinct_count \\d+"))
            .isEqualTo(statistics(shop, "by_stock " + column));
      }
      assertThat(statistics(shop, "by_braid"))
          .contains("numRows 40")
          .isEqualTo(statistics(shop, "by_stock"));
    }
  }

  @ParameterizedTest
  @EnumSource(Engine.class)
  void dynamicPartitionsHaveTheSameStatistics(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      writeTwice(
          shop,
          "(shop INT, total BIGINT) PARTITIONED BY (city STRING)",
          "INSERT INTO %s SELECT shop, total, city FROM (" + Shop.FUSED + ") t");
      for (String part :
          List.of(" PARTITION (city='city-1')", " PARTITION (city='city-4') total")) {
        assertThat(statistics(shop, "by_braid" + part))
            .anyMatch(line -> line.matches("(numRows|distinct_count) [1-9]\\d*"))
            .isEqualTo(statistics(shop, "by_stock" + part));
      }
    }
  }

  /** Hive's last join has each value of its key on one reducer; a grid spreads them over many. */
  @ParameterizedTest
  @EnumSource(Engine.class)
  void partitionsByAJoinKeyGetNoMoreFiles(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      shop.session.set("hive.optimize.sort.dynamic.partition.threshold", -1);
      shop.session.set("mapreduce.job.reduces", 7);
      for (String key : List.of("s.shop", "s.item")) {
        String insert =
            "INSERT INTO %s SELECT s.id, "
                + key
                + " FROM sales s JOIN shops h ON s.shop = h.shop AND h.city > 'city-4'"
                + " JOIN edges e ON s.item = e.src WHERE s.shop < 20";
        write(shop, "(id INT) PARTITIONED BY (k INT)", insert);
      }
    }
  }

  /** The fused stage reads far more than the stage that writes in Hive's plan. */
  @ParameterizedTest
  @EnumSource(Engine.class)
  void aSmallResultOfMuchWorkGetsNoMoreFiles(Engine engine) throws Exception {
    try (Shop shop = new Shop(engine)) {
      shop.session.set("mapreduce.job.reduces", -1);
      shop.session.set("hive.exec.reducers.bytes.per.reducer", 4000);
      write(
          shop,
          "(shop INT, ranks BIGINT)",
          "INSERT INTO %s SELECT shop, sum(r) FROM (SELECT shop, rank() OVER"
              + " (PARTITION BY shop ORDER BY card, id) AS r FROM sales) t GROUP BY shop");
    }
  }

  private static void writeTwice(Shop shop, String columns, String insert) throws SQLException {
    write(shop, columns, insert);
    shop.assertRewrites(insert.formatted("by_braid"));
  }

  private static void write(Shop shop, String columns, String insert) throws SQLException {
    for (String table : List.of("by_stock", "by_braid")) {
      shop.run("DROP TABLE IF EXISTS " + table);
      shop.run("CREATE TABLE " + table + " " + columns + " STORED AS ORC");
    }
    shop.runStock(insert.formatted("by_stock"));
    shop.run(insert.formatted("by_braid"));
    Shop.assertSameRows(shop.run("SELECT * FROM by_stock"), shop.run("SELECT * FROM by_braid"));
    assertThat(files(shop, "by_braid")).isLessThanOrEqualTo(1.2 * files(shop, "by_stock"));
  }

  private static double files(Shop shop, String table) throws SQLException {
    return shop.run("SELECT INPUT__FILE__NAME FROM " + table).lines().stream().distinct().count();
  }

  /** Leaves out the sizes and the number of files, which depend on how the rows are spread. */
  private static List<String> statistics(Shop shop, String subject) throws SQLException {
    List<String> lines = new ArrayList<>();
    for (String line : shop.run("DESCRIBE FORMATTED " + subject).lines()) {
      lines.add(line.replace("NULL", "").strip().replaceAll("\\s+", " "));
    }
    lines.removeIf(
        line -> !line.matches("(numRows|COLUMN_STATS|min|max|num_|distinct_count|avg_col).*"));
    return lines;
  }
}
