package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Hive deals rows into a shuffle without keys in the order in which they come. Unless a fused stage
 * always outputs them in one order, a retried task loses some rows and doubles others.
 */
class OutputOrderIT {
  private static final String DEALT =
      """
      SELECT a.k, a.total, b.top
      FROM (SELECT k, sum(n) AS total FROM scattered GROUP BY k) a
      JOIN (SELECT k, max(n) AS top FROM scattered WHERE n > 0 GROUP BY k) b ON a.k = b.k
      SORT BY total
      """;

  @Test
  void eachReducerGetsTheSameRowsHoweverTheBlocksAreMerged() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set("hive.merge.tezfiles", false);
      shop.session.set("hive.stats.autogather", false);
      shop.session.set("mapreduce.job.reduces", 7);
      shop.run(
          "CREATE TABLE scattered AS SELECT n * 31 % 997 AS k, n FROM (SELECT"
              + " posexplode(split(space(2999), ' ')) AS (n, blank)) numbers DISTRIBUTE BY n");
      shop.session.set("mapreduce.job.reduces", 3);
      shop.session.set("tez.grouping.min-size", 1);
      shop.session.set("tez.grouping.max-size", 1000);
      shop.assertRewrites(DEALT);
      List<String> first = filesOfRows(shop, 100);
      assertThat(first.stream().map(line -> line.split("\t")[1]).distinct()).hasSize(3);
      assertThat(filesOfRows(shop, 2)).isEqualTo(first);
      shop.assertStockRows(DEALT);
    }
  }

  private static List<String> filesOfRows(Shop shop, int sortFactor) throws SQLException {
    shop.session.set("tez.runtime.io.sort.factor", sortFactor);
    String table = "dealt_" + sortFactor;
    shop.run("CREATE TABLE " + table + " AS " + DEALT);
    String files = "SELECT k, regexp_extract(INPUT__FILE__NAME, '[^/]*$', 0) FROM " + table;
    return shop.runStock(files).lines().stream().sorted().toList();
  }
}
