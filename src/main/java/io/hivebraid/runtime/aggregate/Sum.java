package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;

/** Sums integers, which wrap around as Hive's do, or doubles. A group holds its sum and a flag. */
final class Sum extends LongStates {
  private final int column;
  private final boolean floating;
  private final boolean zeroIfEmpty;

  Sum(int column, boolean floating, boolean zeroIfEmpty) {
    super(2);
    this.column = column;
    this.floating = floating;
    this.zeroIfEmpty = zeroIfEmpty;
  }

  @Override
  void addRows(Chunk rows, int[] groupOf) {
    LongColumn values = (LongColumn) rows.column(column);
    for (int row = 0; row < groupOf.length; row++) {
      if (!values.isNull(row)) {
        int at = 2 * groupOf[row];
        states[at] =
            floating
                ? Double.doubleToRawLongBits(
                    Double.longBitsToDouble(states[at]) + FloatingCodec.decode(values.get(row)))
                : states[at] + values.get(row);
        states[at + 1] = 1;
      }
    }
  }

  @Override
  public Column results(int from, int count) {
    LongColumn sums = new LongColumn(count);
    for (int at = 2 * from; at < 2 * (from + count); at += 2) {
      if (states[at + 1] == 0 && !zeroIfEmpty) {
        sums.addNull();
      } else {
        sums.add(floating ? FloatingCodec.encode(Double.longBitsToDouble(states[at])) : states[at]);
      }
    }
    return sums;
  }
}
