package io.hivebraid.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupNumbersTest {
  private static final int[][] SETS = {{0, 1, 2}, {0, 1}, {1, 2}, {1}, {}};

  private final Random random = new Random(1);

  /** Each set now and then skips a chunk or empties its table, as a {@link Combiner} does. */
  @Test
  void eachSetIsNumberedAsByItsOwnTable() {
    List<GroupNumbers> sets = new ArrayList<>();
    KeyTable[] tables = new KeyTable[SETS.length];
    KeyTable[] alone = new KeyTable[SETS.length];
    Arrays.stream(SETS).forEach(keys -> sets.add(new GroupNumbers(keys, sets)));
    for (int chunk = 0; chunk < 500; chunk++) {
      Chunk rows = rows(chunk % 100 < 80 ? 6 : 40);
      for (int set = 0; set < SETS.length; set++) {
        if (tables[set] == null) {
          tables[set] = new KeyTable(SETS[set].length);
          alone[set] = new KeyTable(SETS[set].length);
        }
        if (random.nextInt(10) > 0) {
          assertThat(sets.get(set).add(rows, tables[set]))
              .isEqualTo(alone[set].add(rows, SETS[set]));
        }
        if (random.nextInt(15) == 0) {
          sets.get(set).forget();
          tables[set] = null;
        }
      }
    }
  }

  private Chunk rows(int values) {
    int size = 1 + random.nextInt(Chunk.ROWS);
    LongColumn[] columns = new LongColumn[3];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = new LongColumn(size);
      for (int row = 0; row < size; row++) {
        columns[i].add(random.nextInt(values));
        if (random.nextInt(50) == 0) {
          columns[i].setNull(row);
        }
      }
    }
    return new Chunk(columns, size);
  }
}
