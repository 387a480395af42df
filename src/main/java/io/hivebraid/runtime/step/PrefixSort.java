package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;

/**
 * Sorts rows by the leading columns of an order, as many as fit in one long together with the row's
 * number. Sorting plain numbers is several times faster than comparing rows column by column.
 */
final class PrefixSort {
  private final long[] codes;
  private final int rowBits;
  private int freeBits;
  private boolean whole = true;

  PrefixSort(Chunk rows, SortOrder order) {
    codes = new long[rows.size()];
    rowBits = bitsOf(rows.size());
    freeBits = Long.SIZE - 1 - rowBits;
    for (int i = 0; whole && i < order.columns.length; i++) {
      Column column = rows.column(order.columns[i]);
      whole =
          column instanceof LongColumn
              && append((LongColumn) column, order.descending[i], order.nullsFirst[i]);
    }
    for (int row = 0; row < codes.length; row++) {
      codes[row] = codes[row] << rowBits | row;
    }
    Arrays.sort(codes);
  }

  /** Whether the prefix is the whole order, so that ties need no more sorting. */
  boolean isWhole() {
    return whole;
  }

  /** The rows' numbers in the order of their prefixes. Ties keep the order that they came in. */
  int[] rows() {
    int[] rows = new int[codes.length];
    Arrays.setAll(rows, i -> (int) (codes[i] & (1L << rowBits) - 1));
    return rows;
  }

  /** The position after the last row that ties with the one at {@code from}. */
  int endOfTie(int from) {
    int end = from + 1;
    while (end < codes.length && codes[end] >>> rowBits == codes[from] >>> rowBits) {
      end++;
    }
    return end;
  }

  /** Adds a column to the codes, unless its range is too wide for the bits that are left. */
  private boolean append(LongColumn column, boolean descending, boolean nullsFirst) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < codes.length; row++) {
      if (!column.isNull(row)) {
        least = Math.min(least, column.get(row));
        most = Math.max(most, column.get(row));
      }
    }
    int valueBits = bitsOf(most - least);
    int bits = valueBits + (column.hasNulls() ? 1 : 0);
    if (bits > freeBits) {
      return false;
    }
    freeBits -= bits;
    long nullCode = nullsFirst ? 0 : 1L << valueBits;
    long firstCode = column.hasNulls() && nullsFirst ? 1L << valueBits : 0;
    for (int row = 0; row < codes.length; row++) {
      long offset = descending ? most - column.get(row) : column.get(row) - least;
      codes[row] = codes[row] << bits | (column.isNull(row) ? nullCode : firstCode + offset);
    }
    return true;
  }

  private static int bitsOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }
}
