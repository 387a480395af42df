package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Int128Column;
import io.hivebraid.runtime.data.LongColumn;

/** A long for each row of a column, such that a smaller long means a smaller value. */
final class Prefix {
  final long[] values;

  /** Whether equal numbers mean equal values. */
  final boolean isWhole;

  private Prefix(long[] values, boolean isWhole) {
    this.values = values;
    this.isWhole = isWhole;
  }

  static Prefix of(Column column) {
    if (column instanceof Int128Column) {
      Int128Column wide = (Int128Column) column;
      return wide.fitsInLongs() ? new Prefix(wide.lows(), true) : new Prefix(wide.highs(), false);
    }
    return column instanceof LongColumn
        ? new Prefix(((LongColumn) column).values(), true)
        : new Prefix((BytesColumn) column);
  }

  /** Takes the eight bytes after those that all strings begin with. */
  private Prefix(BytesColumn column) {
    byte[] data = column.data();
    int first = -1;
    int common = Integer.MAX_VALUE;
    int longest = 0;
    boolean endsInZero = false;
    boolean sameLengths = true;
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        first = first < 0 ? row : first;
        int start = column.start(row);
        int length = column.length(row);
        int most = Math.min(common, length);
        common = 0;
        while (common < most && data[start + common] == data[column.start(first) + common]) {
          common++;
        }
        longest = Math.max(longest, length);
        endsInZero |= length > 0 && data[start + length - 1] == 0;
        sameLengths &= length == column.length(first);
      }
    }
    // Short strings are padded with zeros, which must not be mistaken for their own.
    isWhole = longest - common <= Long.BYTES && (sameLengths || !endsInZero);
    values = new long[column.size()];
    for (int row = 0; row < values.length; row++) {
      int count = Math.min(Long.BYTES, column.length(row) - common);
      long value = 0;
      for (int i = 0; i < count; i++) {
        value |= (data[column.start(row) + common + i] & 0xFFL) << Long.SIZE - Byte.SIZE * (i + 1);
      }
      values[row] = value ^ Long.MIN_VALUE;
    }
  }
}
