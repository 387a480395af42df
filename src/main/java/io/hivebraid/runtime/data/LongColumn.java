package io.hivebraid.runtime.data;

import java.util.Arrays;

/** A column of 64-bit values. A NULL row holds zero. */
public final class LongColumn extends Column {
  long[] values;

  public LongColumn(int capacity) {
    values = new long[capacity];
  }

  /** A column that takes over the first {@code size} values of an array. */
  public LongColumn(long[] values, int size) {
    this.values = values;
    this.size = size;
  }

  public long get(int row) {
    return values[row];
  }

  /** The backing array, for tight loops. It may be longer than the column. */
  public long[] values() {
    return values;
  }

  public void add(long value) {
    reserve(1);
    values[size++] = value;
  }

  /** Grows by {@code count} rows, which the caller then sets; returns the first of them. */
  public int extend(int count) {
    reserve(count);
    size += count;
    return size - count;
  }

  public void setNull(int row) {
    values[row] = 0;
    markNull(row);
  }

  private void reserve(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, grown(values.length, size + count));
    }
  }

  @Override
  public LongColumn blank(int capacity) {
    return new LongColumn(capacity);
  }

  @Override
  public void mixInto(long[] hashes) {
    for (int row = 0; row < size; row++) {
      hashes[row] = Hashes.mix(hashes[row] + values[row]);
    }
  }

  @Override
  public int compare(int row, Column other, int otherRow) {
    return Long.compare(values[row], ((LongColumn) other).values[otherRow]);
  }

  @Override
  public long bytes() {
    return (long) size * Long.BYTES;
  }

  @Override
  public int bytes(int row) {
    return Long.BYTES;
  }

  @Override
  public int widest() {
    return Long.BYTES;
  }

  @Override
  boolean sameValue(int row, Column other, int otherRow) {
    return values[row] == ((LongColumn) other).values[otherRow];
  }

  @Override
  boolean sameValues(int[] rows, Column other) {
    long[] others = ((LongColumn) other).values;
    long difference = 0;
    for (int i = 0; i < rows.length; i++) {
      // A mask, since a branch on which rows are -1 could not be predicted.
      int wanted = ~(rows[i] >> 31);
      difference |= (values[rows[i] & wanted] ^ others[i]) & wanted;
    }
    return difference == 0;
  }

  @Override
  void addBlank() {
    add(0L);
  }

  @Override
  void addValue(Column source, int row) {
    add(((LongColumn) source).values[row]);
  }

  @Override
  void addValues(Column source, int[] rows, int from, int count) {
    long[] in = ((LongColumn) source).values;
    int first = extend(count);
    long[] out = values;
    for (int i = 0; i < count; i++) {
      out[first + i] = in[rows[from + i]];
    }
  }

  @Override
  void addValueRange(Column source, int from, int count) {
    int first = extend(count);
    System.arraycopy(((LongColumn) source).values, from, values, first, count);
  }
}
