package io.hivebraid.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SorterTest {
  private static final int KEYS = 3;

  /** Ranges of no bits, of a few, of too many for three columns, and of all 64. */
  private static final long[][] DOMAINS = {
    {7}, {-2, 0, 1}, {-(1L << 28), 5, 1L << 28}, {Long.MIN_VALUE, 0, Long.MAX_VALUE}
  };

  /** Strings that a prefix tells apart, that differ only in length, and that differ only late. */
  private static final String[][] STRINGS = {
    {"", "a", "\u00ff"},
    {"a", "a\0", "a\0\0"},
    {"same-1", "same-22", "same-"},
    {"a-long-one-1", "a-long-one-2", "b"},
    {"\0\0\1", "\0\1\0", "\0\0\0"}
  };

  @TempDir File directory;

  @Test
  void anyOrderIsThatOfAStableComparisonSort() throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      int size = 1 + random.nextInt(round % 8 == 0 ? 3000 : 200);
      Column[] columns = new Column[KEYS + 1];
      columns[KEYS] = new LongColumn(IntStream.range(0, size).asLongStream().toArray(), size);
      StringBuilder directions = new StringBuilder();
      StringBuilder nulls = new StringBuilder();
      for (int key = 0; key < KEYS; key++) {
        columns[key] = random.nextBoolean() ? column(random, size) : strings(random, size);
        directions.append(random.nextBoolean() ? '+' : '-');
        nulls.append(random.nextBoolean() ? 'a' : 'z');
      }
      Chunk rows = new Chunk(columns, size);
      SortOrder order = new SortOrder(new int[] {0, 1, 2}, directions.toString(), nulls.toString());
      Comparator<Integer> byOrder = (one, other) -> order.compare(rows, one, rows, other);
      assertThat(sorted(rows, order, round % 16 < 4 ? 10_000 : 1 << 24))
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

  private static Column strings(Random random, int size) {
    String[] domain = STRINGS[random.nextInt(STRINGS.length)];
    double nullShare = random.nextInt(3) / 2.0;
    BytesColumn column = new BytesColumn(size);
    for (int row = 0; row < size; row++) {
      byte[] bytes = domain[random.nextInt(domain.length)].getBytes(StandardCharsets.UTF_8);
      if (random.nextDouble() < nullShare) {
        column.addNull();
      } else {
        column.add(bytes, 0, bytes.length);
      }
    }
    return column;
  }

  private List<Integer> sorted(Chunk rows, SortOrder order, long budget) throws Exception {
    List<Integer> numbers = new ArrayList<>();
    try (Workspace workspace =
        new Workspace(budget, () -> File.createTempFile("spill", null, directory), () -> {})) {
      Sorter sorter = new Sorter(workspace, order, null);
      int[] all = IntStream.range(0, rows.size()).toArray();
      for (int from = 0; from < all.length; from += 50) {
        sorter.accept(rows.select(all, from, Math.min(50, all.length - from)));
      }
      sorter
          .sorted()
          .drainTo(
              chunk -> {
                for (int row = 0; row < chunk.size(); row++) {
                  numbers.add((int) ((LongColumn) chunk.column(KEYS)).get(row));
                }
              });
      assertThat(directory).isEmptyDirectory();
    }
    return numbers;
  }
}
