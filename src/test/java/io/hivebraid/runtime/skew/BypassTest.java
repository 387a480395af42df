package io.hivebraid.runtime.skew;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class BypassTest {
  private static final int CHUNKS = 200;

  @Test
  void aKeyWithOneRowInAHundredStillReachesTheTable() throws HiveException {
    Bypass bypass = new Bypass(new int[] {0}, CHUNKS * Chunk.ROWS);
    List<Long> table = new ArrayList<>();
    List<Long> others = new ArrayList<>();
    for (int from = 0; !bypass.isOver(); from += Chunk.ROWS) {
      long[] keys =
          IntStream.range(from, from + Chunk.ROWS).mapToLong(n -> n % 100 == 0 ? -1 : n).toArray();
      bypass.split(
          new Chunk(new Column[] {new LongColumn(keys, keys.length)}, keys.length),
          into(table),
          into(others));
    }

    assertThat(table.size() + others.size()).isEqualTo(CHUNKS * Chunk.ROWS);
    assertThat(table).containsOnly(-1L).hasSizeGreaterThan(9 * Collections.frequency(others, -1L));
  }

  private static ChunkSink into(List<Long> keys) {
    return rows ->
        Arrays.stream(((LongColumn) rows.column(0)).values(), 0, rows.size()).forEach(keys::add);
  }
}
