package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;

/** MIN or MAX of values that are held as longs. A group holds its value and a flag. */
final class MinMax extends LongStates {
  private final int column;
  private final boolean greatest;

  MinMax(int column, boolean greatest) {
    super(2);
    this.column = column;
    this.greatest = greatest;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    LongColumn values = (LongColumn) rows.column(column);
    for (int row = 0; row < groupOf.length; row++) {
      if (!values.isNull(row)) {
        int at = 2 * groupOf[row];
        long value = values.get(row);
        long best = states[at + 1] == 0 ? value : states[at];
        states[at] = greatest ? Math.max(best, value) : Math.min(best, value);
        states[at + 1] = 1;
      }
    }
  }

  @Override
  public Column results(int from, int count) {
    LongColumn results = new LongColumn(count);
    for (int at = 2 * from; at < 2 * (from + count); at += 2) {
      if (states[at + 1] == 0) {
        results.addNull();
      } else {
        results.add(states[at]);
      }
    }
    return results;
  }
}
