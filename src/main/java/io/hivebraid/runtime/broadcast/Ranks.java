package io.hivebraid.runtime.broadcast;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Numbers whole numbers that lie close together, as surrogate keys do, by a bit for each in their
 * range. That stays in the processor's cache where a hash table of them would not.
 */
final class Ranks {
  private static final int MOST_BITS_PER_ROW = 64;

  /** So many bits cost little, however few of them are set. */
  private static final int FEW_BITS = 1 << 22;

  private final long least;
  private final long most;
  private final long[] bits;

  /** For each word of bits, how many are set in the words before it. */
  private final int[] before;

  private Ranks(long least, long most, Collection<Chunk> keys) {
    this.least = least;
    this.most = most;
    bits = new long[(int) (most - least >>> 6) + 1];
    forEach(keys, value -> bits[(int) (value - least >>> 6)] |= 1L << value - least);
    before = new int[bits.length];
    for (int word = 1; word < bits.length; word++) {
      before[word] = before[word - 1] + Long.bitCount(bits[word - 1]);
    }
  }

  /** Empty unless the keys are one column of longs that lie close together. */
  static Optional<Ranks> of(Collection<Chunk> keys, int rows) {
    if (!keys.stream()
        .allMatch(some -> some.width() == 1 && some.column(0) instanceof LongColumn)) {
      return Optional.empty();
    }
    LongSummaryStatistics range = new LongSummaryStatistics();
    forEach(keys, range);
    long limit = Math.max(FEW_BITS, (long) MOST_BITS_PER_ROW * rows);
    return range.getCount() > 0 && Long.compareUnsigned(range.getMax() - range.getMin(), limit) < 0
        ? Optional.of(new Ranks(range.getMin(), range.getMax(), keys))
        : Optional.empty();
  }

  private static void forEach(Collection<Chunk> keys, LongConsumer action) {
    for (Chunk some : keys) {
      LongColumn column = (LongColumn) some.column(0);
      for (int row = 0; row < column.size(); row++) {
        if (!column.isNull(row)) {
          action.accept(column.get(row));
        }
      }
    }
  }

  /** The number of each key, or {@link KeyTable#ABSENT}, which NULL is. */
  int[] find(Chunk keys) {
    LongColumn column = (LongColumn) keys.column(0);
    long[] values = column.values();
    int[] numbers = new int[keys.size()];
    for (int row = 0; row < numbers.length; row++) {
      long value = values[row];
      if (value < least || value > most || column.isNull(row)) {
        numbers[row] = KeyTable.ABSENT;
      } else {
        int word = (int) (value - least >>> 6);
        // The key's own bit becomes the sign, and those of the smaller keys stay below it.
        long upToKey = bits[word] << ~(value - least);
        numbers[row] = before[word] + Long.bitCount(upToKey) - 1 | (int) ~(upToKey >> 63);
      }
    }
    return numbers;
  }
}
