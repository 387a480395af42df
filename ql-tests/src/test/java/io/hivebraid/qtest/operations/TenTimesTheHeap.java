package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import org.junit.jupiter.api.Test;

/** Sends ten times the heap through one cell of one reducer, half of it under one key. */
class TenTimesTheHeap {
  private static final int ROW_BYTES = 1024;
  private static final int ROWS_PER_SEED = 10_000;

  @Test
  void aJoinAndAnAggregateFinishWithEveryRow() throws Exception {
    long heap = Runtime.getRuntime().maxMemory();
    long seeds = 10 * heap / ROW_BYTES / ROWS_PER_SEED + 1;
    long rows = seeds * ROWS_PER_SEED;
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.run(
          """
          CREATE TABLE huge STORED AS ORC AS
          SELECT IF(b %% 2 = 0, -1, a * %d + b) AS k, md5(CAST(b AS STRING)) AS s
          FROM (SELECT posexplode(split(space(%d), ' ')) AS (a, x)) seeds
          LATERAL VIEW posexplode(split(space(%d), ' ')) copies AS b, y
          """
              .formatted(ROWS_PER_SEED, seeds - 1, ROWS_PER_SEED - 1));
      shop.session.set("mapreduce.job.reduces", 1);
      shop.session.set("hivevar:hive.optimize.correlation.cells", 1);
      BraidCounters.listenTo(shop);
      // The length depends on both sides, so Hive has to shuffle the wide column.
      String query =
          """
          SELECT count(*), sum(length(substr(w.wide, IF(c.n > 0, 1, 2)))), max(c.n)
          FROM (SELECT k, wide FROM huge LATERAL VIEW explode(array(repeat(s, %d))) v AS wide) w
          JOIN (SELECT k, count(*) AS n FROM huge GROUP BY k) c ON w.k = c.k
          """
              .formatted(ROW_BYTES / 32);
      shop.assertRewrites(query);
      assertThat(shop.run(query).lines())
          .containsExactly(rows + "\t" + rows * ROW_BYTES + "\t" + rows / 2);
      assertThat(BraidCounters.get("BRAID_SPILLED_BYTES")).isBetween(9 * heap, 20 * heap);
    }
  }
}
