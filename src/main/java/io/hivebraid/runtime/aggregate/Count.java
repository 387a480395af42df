package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;

/** Counts the rows in which none of some columns is NULL. */
final class Count extends LongStates {
  private final int[] columns;

  Count(int[] columns) {
    super(1);
    this.columns = columns;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    Column[] nullable =
        Arrays.stream(columns)
            .mapToObj(rows::column)
            .filter(Column::hasNulls)
            .toArray(Column[]::new);
    for (int row = 0; row < groupOf.length; row++) {
      int counted = 1;
      for (Column column : nullable) {
        counted = column.isNull(row) ? 0 : counted;
      }
      states[groupOf[row]] += counted;
    }
  }

  @Override
  public Column results(int from, int count) {
    return new LongColumn(Arrays.copyOfRange(states, from, from + count), count);
  }
}
