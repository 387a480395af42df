package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Queries that need little disk and memory on stock Hive, but a lot from a careless hash join or
 * aggregate. Run them with a heap of 1500 MB.
 */
class LargeSpills {
  private static final long MEGABYTE = 1 << 20;

  @ParameterizedTest
  @CsvSource({
    "many_pairs, 0",
    "pairs_without_a_third, 0",
    "hot_keys, 400",
    "wide_shared_rows, 100",
    "large_buffers, 0"
  })
  void givesStockRowsAndSpillsLittle(String name, long megabytes) throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {

      shop.session.set("mapreduce.job.reduces", -1);
      shop.session.set("hive.tez.container.size", 1500);
      shop.session.setSortBuffer(64);
      shop.session.failWithoutRetry();
      BraidCounters.listenTo(shop);
      Script script = Script.read(getClass().getResource("spills/" + name + ".sql"));
      for (ScriptStatement statement : script.statements()) {
        String sql = statement.sql();
        if (!sql.startsWith("SELECT")) {
          shop.run(sql);
          continue;
        }
        shop.assertRewrites(sql);
        shop.assertStockRows(sql);
        long spilled = BraidCounters.get("BRAID_SPILLED_BYTES") / MEGABYTE;
        long shuffled = BraidCounters.get("BRAID_BYTES_SENT") / MEGABYTE;
        System.out.printf("%s: shuffled %d MB, spilled %d MB%n", name, shuffled, spilled);
        assertThat(spilled).isLessThanOrEqualTo(megabytes);
      }
    }
  }
}
