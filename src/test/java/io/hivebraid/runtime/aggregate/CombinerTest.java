package io.hivebraid.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Repeats;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

class CombinerTest {
  private static final int ROWS = 8 * Repeats.TRIAL_KEYS;
  private static final long ROOMY = 1 << 28;

  @Test
  void fewGroupsAreSentOnceEach() throws HiveException {
    assertThat(rowsSent(row -> row % 1000, ROOMY)).isEqualTo(1000);
  }

  @Test
  void keysThatDoNotRepeatSoonAreNotLookedUp() throws HiveException {
    assertThat(rowsSent(row -> row % (2 * Repeats.TRIAL_KEYS), ROOMY)).isEqualTo(ROWS);
  }

  @Test
  void clusteredKeysShrinkThroughASmallTable() throws HiveException {
    assertThat(rowsSent(row -> row / 10, 50_000)).isBetween(ROWS / 10 + 2, ROWS / 9);
  }

  @Test
  void itTriesAgainWhenTheKeysHaveChanged() throws HiveException {
    assertThat(rowsSent(row -> row < 4 * Chunk.ROWS ? row : 0, 50_000))
        .isBetween(8 * Chunk.ROWS, ROWS / 10);
  }

  /** Counts the rows of each key, and checks that the partial counts add up. */
  private static int rowsSent(IntUnaryOperator keyOfRow, long memory) throws HiveException {
    long[] missing = new long[ROWS];
    int[] sent = new int[1];
    Combiner combiner =
        new Combiner(
            new GroupNumbers(new int[] {0}, List.of()),
            List.of(() -> new Count(new int[0])),
            memory,
            groups -> {
              sent[0] += groups.size();
              for (int row = 0; row < groups.size(); row++) {
                missing[(int) ((LongColumn) groups.column(0)).get(row)] -=
                    ((LongColumn) groups.column(1)).get(row);
              }
            });
    for (int from = 0; from < ROWS; from += Chunk.ROWS) {
      LongColumn keys = new LongColumn(Chunk.ROWS);
      for (int row = from; row < from + Chunk.ROWS; row++) {
        keys.add(keyOfRow.applyAsInt(row));
        missing[keyOfRow.applyAsInt(row)]++;
      }
      combiner.accept(new Chunk(new Column[] {keys}, Chunk.ROWS));
    }
    combiner.finish();
    assertThat(Arrays.stream(missing).filter(count -> count != 0)).isEmpty();
    return sent[0];
  }
}
