package io.hivebraid.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class TopRowsTest {
  private static final int ROWS = 30_000;

  private final Random random = new Random(1);

  @Test
  void itKeepsJustTheLeadingRowsAndTheEarliestOfTies() throws HiveException {
    List<IntUnaryOperator> firstKeys =
        List.of(row -> random.nextInt(ROWS), row -> random.nextInt(3), row -> row, row -> -row);
    for (IntUnaryOperator firstKey : firstKeys) {
      Chunk rows = rows(firstKey);
      for (int limit : new int[] {1, 10, 1500, ROWS, ROWS + 1}) {
        assertThat(kept(rows, limit, Long.MAX_VALUE).stream().sorted().toList())
            .isEqualTo(leading(rows, limit).stream().sorted().toList());
      }
    }
  }

  @Test
  void withoutRoomItKeepsMoreAndLosesNone() throws HiveException {
    Chunk rows = rows(row -> random.nextInt(ROWS));
    List<Integer> kept = kept(rows, 300, 5000);
    assertThat(kept)
        .containsAll(leading(rows, 300))
        .doesNotHaveDuplicates()
        .hasSizeBetween(301, ROWS / 2);
  }

  /** Two keys, which are sometimes NULL, and the row's number. */
  private Chunk rows(IntUnaryOperator firstKey) {
    LongColumn[] columns = {new LongColumn(ROWS), new LongColumn(ROWS), new LongColumn(ROWS)};
    for (int row = 0; row < ROWS; row++) {
      columns[0].add(firstKey.applyAsInt(row));
      columns[1].add(random.nextInt(50));
      columns[2].add(row);
      if (random.nextInt(100) == 0) {
        columns[random.nextInt(2)].setNull(row);
      }
    }
    return new Chunk(columns, ROWS);
  }

  private static List<Integer> kept(Chunk rows, int limit, long memory) throws HiveException {
    List<Integer> numbers = new ArrayList<>();
    TopRows top =
        new TopRows(
            new SortOrder(new int[] {0, 1}, "-+", "za"),
            3,
            limit,
            memory,
            some ->
                IntStream.range(0, some.size())
                    .forEach(row -> numbers.add((int) value(some, 2, row))));
    for (int from = 0; from < ROWS; from += Chunk.ROWS) {
      top.accept(
          (column, wanted, count) -> rows.select(wanted, 0, count).column(column),
          IntStream.range(from, from + Chunk.ROWS).toArray(),
          Math.min(Chunk.ROWS, ROWS - from));
    }
    top.finish();
    return numbers;
  }

  private static List<Integer> leading(Chunk rows, int limit) {
    return IntStream.range(0, ROWS)
        .boxed()
        .sorted(
            Comparator.<Integer>comparingLong(row -> value(rows, 0, row))
                .reversed()
                .thenComparingLong(row -> value(rows, 1, row)))
        .limit(limit)
        .toList();
  }

  private static long value(Chunk rows, int column, int row) {
    LongColumn values = (LongColumn) rows.column(column);
    return values.isNull(row) ? Long.MIN_VALUE : values.get(row);
  }
}
