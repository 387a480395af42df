package io.hivebraid.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class SorterTest {
  private static final int KEYS = 3;

  /** Ranges of no bits, of a few, of too many for three columns, and of all 64. */
  private static final long[][] DOMAINS = {
    {7}, {-2, 0, 1}, {-(1L << 28), 5, 1L << 28}, {Long.MIN_VALUE, 0, Long.MAX_VALUE}
  };

  @Test
  void anyOrderIsThatOfAStableComparisonSort() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      int size = 1 + random.nextInt(200);
      Column[] columns = new Column[KEYS + 1];
      columns[KEYS] = new LongColumn(IntStream.range(0, size).asLongStream().toArray(), size);
      StringBuilder directions = new StringBuilder();
      StringBuilder nulls = new StringBuilder();
      for (int key = 0; key < KEYS; key++) {
        columns[key] = column(random, size);
        directions.append(random.nextBoolean() ? '+' : '-');
        nulls.append(random.nextBoolean() ? 'a' : 'z');
      }
      Chunk rows = new Chunk(columns, size);
      SortOrder order = new SortOrder(new int[] {0, 1, 2}, directions.toString(), nulls.toString());
      Comparator<Integer> byOrder = (one, other) -> order.compare(rows, one, rows, other);
      assertThat(sorted(rows, order))
          .as("round " + round)
          .containsExactly(
              IntStream.range(0, size).boxed().sorted(byOrder).toArray(Integer[]::new));
    }
  }

  private static Column column(Random random, int size) {
    long[] domain = DOMAINS[random.nextInt(DOMAINS.length)];
    double nullShare = random.nextInt(3) / 2.0;
    LongColumn column = new LongColumn(size);
    for (int row = 0; row < size; row++) {
      if (random.nextDouble() < nullShare) {
        column.addNull();
      } else {
        column.add(domain[random.nextInt(domain.length)]);
      }
    }
    return column;
  }

  private static List<Integer> sorted(Chunk rows, SortOrder order) throws HiveException {
    List<Integer> numbers = new ArrayList<>();
    Workspace workspace = new Workspace(1 << 24, null, () -> {});
    try (RowStore store = workspace.newStore()) {
      store.accept(rows);
      new Sorter(workspace, order)
          .sort(
              store,
              chunk -> {
                for (int row = 0; row < chunk.size(); row++) {
                  numbers.add((int) ((LongColumn) chunk.column(KEYS)).get(row));
                }
              });
    }
    return numbers;
  }
}
