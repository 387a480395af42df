package io.hivebraid.runtime.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class RenumberingTest {
  private static final int[] BOTH = {0, 1};
  private static final int[] SECOND = {1};
  private static final int VALUES = 10;

  private final Random random = new Random(1);
  private int lookedUp;

  @Test
  void aKeyThatIsPresentOrAbsentIsLookedUpOnce() {
    KeyTable first = new KeyTable(2);
    KeyTable build = new KeyTable(2);
    build.add(rows(40), BOTH);
    Renumbering probe =
        new Renumbering(
            (rows, keys) -> {
              lookedUp += rows.size();
              return build.find(rows, keys);
            });
    for (int chunk = 0; chunk < 50; chunk++) {
      Chunk rows = numbered(rows(Chunk.ROWS), first);
      assertThat(probe.apply(rows, BOTH, Numbering.of(rows, BOTH)))
          .isEqualTo(build.find(rows, BOTH))
          .contains(KeyTable.ABSENT, 0);
    }
    assertThat(lookedUp).isEqualTo(first.size());
  }

  @Test
  void chunksMayComeFromSeveralTablesOrFromNone() {
    KeyTable[] earlier = {new KeyTable(2), new KeyTable(2)};
    KeyTable alone = new KeyTable(1);
    Renumbering groups = new Renumbering(new KeyTable(1)::add);
    for (int chunk = 0; chunk < 500; chunk++) {
      Chunk rows = rows(1 + random.nextInt(1 << random.nextInt(10)));
      if (random.nextInt(4) > 0) {
        numbered(rows, earlier[chunk / 7 % 2]);
      }
      assertThat(groups.apply(rows, SECOND, Numbering.of(rows, SECOND)))
          .isEqualTo(alone.add(rows, SECOND));
    }
  }

  @Test
  void aNumberingCountsOnlyIfItDecidesEveryKey() {
    Chunk rows = numbered(rows(100), new KeyTable(2));
    new Numbering(this, new KeyTable(1).add(rows, SECOND), VALUES + 1).mark(rows.column(1));
    assertThat(Numbering.of(rows, SECOND)).isNotNull();
    assertThat(Numbering.of(rows, BOTH)).isNull();
    assertThat(Numbering.of(rows.range(1, 50), SECOND)).isNull();
  }

  private static Chunk numbered(Chunk rows, KeyTable table) {
    Numbering numbering = new Numbering(table, table.add(rows, BOTH), table.size());
    numbering.mark(rows.column(0));
    numbering.mark(rows.column(1));
    return rows;
  }

  private Chunk rows(int size) {
    LongColumn[] columns = {new LongColumn(size), new LongColumn(size)};
    for (LongColumn column : columns) {
      for (int row = 0; row < size; row++) {
        column.add(random.nextInt(VALUES));
        if (random.nextInt(50) == 0) {
          column.setNull(row);
        }
      }
    }
    return new Chunk(columns, size);
  }
}
