package io.hivebraid.runtime.broadcast;

import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;
import java.util.LongSummaryStatistics;

/**
 * Finds the rows of each value of a column. Values that lie close together, as surrogate keys do,
 * are their own slots.
 */
final class LongIndex {
  static final int NONE = -1;

  private static final int MOST_SLOTS_PER_ROW = 4;

  /** So many slots stay in the processor's cache, however few of them are used. */
  private static final int FEW_SLOTS = 1 << 16;

  /** Each is the first row of a value, plus one; zero when free. */
  private final int[] slots;

  /** Null if the values are their own slots. */
  private final long[] hashed;

  private final long least;
  private final long most;

  /** For each row, the next of its value, plus one. Null while no value repeats. */
  private int[] next;

  LongIndex(LongColumn keys) {
    LongSummaryStatistics range = Arrays.stream(keys.values(), 0, keys.size()).summaryStatistics();
    least = range.getMin();
    most = range.getMax();
    long limit =
        Math.min(
            Integer.MAX_VALUE / 2, Math.max(FEW_SLOTS, (long) MOST_SLOTS_PER_ROW * keys.size()));
    boolean isDense = Long.compareUnsigned(most - least, limit) < 0;
    hashed = isDense ? null : keys.values();
    slots =
        new int
            [isDense
                ? (int) (most - least) + 1
                : Integer.highestOneBit(keys.size() / 3 * 2 + 1) * 4];
    for (int row = 0; row < keys.size(); row++) {
      int slot = slotOf(keys.get(row));
      int first = slots[slot] - 1;
      if (first == NONE) {
        slots[slot] = row + 1;
      } else {
        next = next == null ? new int[keys.size()] : next;
        next[row] = next[first];
        next[first] = row + 1;
      }
    }
  }

  private int slotOf(long key) {
    if (hashed == null) {
      return (int) (key - least);
    }
    int mask = slots.length - 1;
    int slot = (int) Hashes.mix(key) & mask;
    while (slots[slot] != 0 && hashed[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** The first row of a value, or {@link #NONE}. */
  int first(long key) {
    return key < least || key > most ? NONE : slots[slotOf(key)] - 1;
  }

  /** After a value's first row come its others from the last back, as in Hive's own table. */
  int next(int row) {
    return next == null ? NONE : next[row] - 1;
  }

  long bytes() {
    return Integer.BYTES * ((long) slots.length + (next == null ? 0 : next.length))
        + (hashed == null ? 0 : (long) Long.BYTES * hashed.length);
  }
}
