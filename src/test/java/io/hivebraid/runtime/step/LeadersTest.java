package io.hivebraid.runtime.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class LeadersTest {
  private static final int ROWS = 200_000;

  @Test
  void withRoomItKeepsJustTheLeadersAndTheirTies() throws HiveException {
    for (int ranks : new int[] {1, 2, 7, 100}) {
      Chunk rows = rows(new Random(ranks), 50, 3000);
      assertThat(kept(rows, ranks, Long.MAX_VALUE)).isEqualTo(leaders(rows, ranks));
    }
  }

  @Test
  void withoutRoomItKeepsMoreAndLosesNone() throws HiveException {
    Chunk rows = rows(new Random(1), 50, 3000);
    List<Integer> kept = kept(rows, 3, 20_000);
    assertThat(new HashSet<>(kept).containsAll(leaders(rows, 3))).isTrue();
    assertThat(kept).isSorted().hasSizeBetween(leaders(rows, 3).size() + 1, ROWS / 2);
  }

  @Test
  void keysThatSeldomRepeatAreNotLookedUp() throws HiveException {
    Chunk rows = rows(new Random(2), 10 * ROWS, 3000);
    List<Integer> kept = kept(rows, 1, Long.MAX_VALUE);
    assertThat(new HashSet<>(kept).containsAll(leaders(rows, 1))).isTrue();
    assertThat(kept.size()).isGreaterThan(leaders(rows, 1).size() + ROWS / 100);
  }

  /** A key, a value and the row's number. The first two are sometimes NULL. */
  private static Chunk rows(Random random, int keys, int values) {
    LongColumn[] columns = {new LongColumn(ROWS), new LongColumn(ROWS), new LongColumn(ROWS)};
    for (int row = 0; row < ROWS; row++) {
      columns[0].add(random.nextInt(keys));
      columns[1].add(random.nextInt(values));
      columns[2].add(row);
      if (random.nextInt(100) == 0) {
        columns[random.nextInt(2)].setNull(row);
      }
    }
    return new Chunk(columns, ROWS);
  }

  private static List<Integer> kept(Chunk rows, int ranks, long memory) throws HiveException {
    List<Integer> numbers = new ArrayList<>();
    Pipe leaders =
        new Leaders(
            new int[] {0},
            new SortOrder(new int[] {1}, "-", "z"),
            ranks,
            bytes -> bytes <= memory,
            some ->
                IntStream.range(0, some.size())
                    .forEach(row -> numbers.add((int) value(some, 2, row))));
    rows.emit(IntStream.range(0, ROWS).toArray(), 0, ROWS, leaders);
    leaders.finish();
    return numbers;
  }

  private static List<Integer> leaders(Chunk rows, int ranks) {
    Map<Long, TreeSet<Long>> best = new HashMap<>();
    for (int row = 0; row < ROWS; row++) {
      TreeSet<Long> values = best.computeIfAbsent(value(rows, 0, row), key -> new TreeSet<>());
      values.add(value(rows, 1, row));
      if (values.size() > ranks) {
        values.pollFirst();
      }
    }
    return IntStream.range(0, ROWS)
        .filter(row -> best.get(value(rows, 0, row)).contains(value(rows, 1, row)))
        .boxed()
        .toList();
  }

  private static long value(Chunk rows, int column, int row) {
    return rows.column(column).isNull(row) ? -1 : ((LongColumn) rows.column(column)).get(row);
  }
}
