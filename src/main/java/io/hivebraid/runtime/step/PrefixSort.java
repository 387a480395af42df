package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.util.Arrays;

/**
 * Sorts rows in memory by the leading bits of their keys, as many as fit in one long together with
 * the row's number, and compares only the rows that tie. Sorting plain numbers is several times
 * faster than comparing rows column by column.
 */
final class PrefixSort {
  private static final int DIGIT_BITS = 11;

  /** Below this many rows, clearing a radix sort's counters costs more than it saves. */
  private static final int FEW_ROWS = 512;

  private final Chunk rows;
  private final SortOrder order;
  private final int rowBits;
  private long[] codes;
  private int usedBits;

  private PrefixSort(Chunk rows, SortOrder order) {
    this.rows = rows;
    this.order = order;
    codes = new long[rows.size()];
    rowBits = bitsOf(rows.size());
    usedBits = rowBits;
  }

  /** The rows' numbers in order. Equal rows keep the order that they came in. */
  static int[] sort(Chunk rows, SortOrder order) {
    return new PrefixSort(rows, order).sort();
  }

  private int[] sort() {
    boolean whole = true;
    for (int i = 0; whole && i < order.columns.length; i++) {
      whole = append(rows.column(order.columns[i]), order.descending[i], order.nullsFirst[i]);
    }
    for (int row = 0; row < codes.length; row++) {
      codes[row] = codes[row] << rowBits | row;
    }
    sortCodes();
    int[] numbers = new int[codes.length];
    Arrays.setAll(numbers, i -> (int) (codes[i] & (1L << rowBits) - 1));
    if (!whole) {
      int[] spare = numbers.clone();
      for (int from = 0, to = 1; from < numbers.length; from = to++) {
        while (to < codes.length && codes[to] >>> rowBits == codes[from] >>> rowBits) {
          to++;
        }
        mergeSort(spare, numbers, from, to);
      }
    }
    return numbers;
  }

  /** Adds a column's leading bits to the codes, and returns whether they tell all its values. */
  private boolean append(Column column, boolean descending, boolean nullsFirst) {
    Prefix prefix = Prefix.of(column);
    long[] values = prefix.values;
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    long setBits = 0;
    for (int row = 0; row < codes.length; row++) {
      if (!column.isNull(row)) {
        least = Math.min(least, values[row]);
        most = Math.max(most, values[row]);
        setBits |= values[row];
      }
    }
    int nullBits = column.hasNulls() ? 1 : 0;
    int freeBits = Long.SIZE - 1 - usedBits - nullBits;
    if (freeBits <= 0) {
      return false;
    }
    int rangeBits = bitsOf(most - least);
    int zeroBits = Math.min(rangeBits, Long.numberOfTrailingZeros(setBits));
    int dropped = Math.max(zeroBits, rangeBits - freeBits);
    int valueBits = rangeBits - dropped;
    int bits = valueBits + nullBits;
    usedBits += bits;
    long nullCode = nullsFirst ? 0 : 1L << valueBits;
    long firstCode = column.hasNulls() && nullsFirst ? 1L << valueBits : 0;
    for (int row = 0; row < codes.length; row++) {
      long offset = (descending ? most - values[row] : values[row] - least) >>> dropped;
      codes[row] = codes[row] << bits | (column.isNull(row) ? nullCode : firstCode + offset);
    }
    return dropped == zeroBits && prefix.isWhole;
  }

  /** A radix sort, which skips the row numbers: they are in order already. */
  private void sortCodes() {
    if (codes.length < FEW_ROWS) {
      Arrays.sort(codes);
      return;
    }
    int mask = (1 << DIGIT_BITS) - 1;
    long[] target = new long[codes.length];
    for (int shift = rowBits; shift < usedBits; shift += DIGIT_BITS) {
      long[] source = codes;
      int[] starts = new int[mask + 2];
      for (long code : source) {
        starts[((int) (code >>> shift) & mask) + 1]++;
      }
      for (int digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
      }
      for (long code : source) {
        target[starts[(int) (code >>> shift) & mask]++] = code;
      }
      codes = target;
      target = source;
    }
  }

  /** Sorts a range into {@code target}. Java's sorts take a comparator only for boxed values. */
  private void mergeSort(int[] spare, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(target, spare, from, middle);
    mergeSort(target, spare, middle, to);
    if (order.compare(rows, spare[middle - 1], rows, spare[middle]) <= 0) {
      System.arraycopy(spare, from, target, from, to - from);
      return;
    }
    for (int i = from, left = from, right = middle; i < to; i++) {
      boolean takeLeft =
          right == to || left < middle && order.compare(rows, spare[left], rows, spare[right]) <= 0;
      target[i] = spare[takeLeft ? left++ : right++];
    }
  }

  private static int bitsOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }
}
