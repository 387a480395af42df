package io.hivebraid.runtime.data;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hive.common.util.Murmur3;

/** A column of byte strings, laid end to end. A NULL row is empty. */
public final class BytesColumn extends Column {
  /** Below this length a loop beats the call to arraycopy. */
  private static final int SHORT_VALUE = 8;

  byte[] data;
  int[] offsets;
  int longest;

  public BytesColumn(int capacity) {
    data = new byte[0];
    offsets = new int[capacity + 1];
  }

  public byte[] data() {
    return data;
  }

  public int start(int row) {
    return offsets[row];
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  public void add(byte[] bytes, int start, int length) {
    reserve(1, length);
    put(bytes, start, length);
  }

  private void put(byte[] bytes, int start, int length) {
    int end = offsets[size];
    if (length < SHORT_VALUE) {
      for (int i = 0; i < length; i++) {
        data[end + i] = bytes[start + i];
      }
    } else {
      System.arraycopy(bytes, start, data, end, length);
    }
    offsets[++size] = end + length;
    longest = Math.max(longest, length);
  }

  /** Makes room for so many more rows, of so many bytes in all. */
  public void reserve(int rows, int bytes) {
    if (size + rows >= offsets.length) {
      offsets = Arrays.copyOf(offsets, grown(offsets.length, size + rows + 1));
    }
    int needed = Math.addExact(offsets[size], bytes);
    if (needed > data.length) {
      data = Arrays.copyOf(data, grown(data.length, needed));
    }
  }

  @Override
  public BytesColumn blank(int capacity) {
    return new BytesColumn(capacity);
  }

  @Override
  public void mixInto(long[] hashes) {
    for (int row = 0; row < size; row++) {
      hashes[row] = Hashes.mix(hashes[row] + Murmur3.hash64(data, offsets[row], length(row)));
    }
  }

  @Override
  public int compare(int row, Column other, int otherRow) {
    BytesColumn that = (BytesColumn) other;
    return WritableComparator.compareBytes(
        data, offsets[row], length(row), that.data, that.offsets[otherRow], that.length(otherRow));
  }

  @Override
  public long bytes() {
    return (long) size * Integer.BYTES + offsets[size];
  }

  @Override
  public int bytes(int row) {
    return Integer.BYTES + length(row);
  }

  @Override
  public int widest() {
    return Integer.BYTES + longest;
  }

  @Override
  boolean sameValue(int row, Column other, int otherRow) {
    BytesColumn that = (BytesColumn) other;
    return StringExpr.equal(
        data, offsets[row], length(row), that.data, that.offsets[otherRow], that.length(otherRow));
  }

  @Override
  void addBlank() {
    add(data, 0, 0);
  }

  @Override
  void addValue(Column source, int row) {
    BytesColumn in = (BytesColumn) source;
    add(in.data, in.offsets[row], in.length(row));
  }

  @Override
  void addValues(Column source, int[] rows, int from, int count) {
    BytesColumn in = (BytesColumn) source;
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += in.length(rows[from + i]);
    }
    reserve(count, Math.toIntExact(total));
    for (int i = 0; i < count; i++) {
      int row = rows[from + i];
      put(in.data, in.offsets[row], in.length(row));
    }
  }

  @Override
  void addValueRange(Column source, int from, int count) {
    BytesColumn in = (BytesColumn) source;
    int start = in.offsets[from];
    int length = in.offsets[from + count] - start;
    reserve(count, length);
    int end = offsets[size];
    System.arraycopy(in.data, start, data, end, length);
    for (int i = 0; i < count; i++) {
      offsets[size + i + 1] = end + in.offsets[from + i + 1] - start;
      longest = Math.max(longest, in.length(from + i));
    }
    size += count;
  }
}
