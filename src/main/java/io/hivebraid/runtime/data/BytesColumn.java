package io.hivebraid.runtime.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A column of byte strings, laid end to end. A NULL row is empty. */
public final class BytesColumn extends Column {
  /** Short values are read and written as two longs, so the array has room for them to overrun. */
  private static final int SLACK = 2 * Long.BYTES;

  byte[] data;
  int[] offsets;
  int longest;

  /** The data, for reading eight bytes at a time. */
  private ByteBuffer words;

  public BytesColumn(int capacity) {
    data = new byte[SLACK];
    words = ByteBuffer.wrap(data);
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
    int end = offsets[size];
    if (length == 1) {
      data[end] = bytes[start];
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
    int needed = Math.addExact(offsets[size] + SLACK, bytes);
    if (needed > data.length) {
      data = Arrays.copyOf(data, grown(data.length, needed));
      words = ByteBuffer.wrap(data);
    }
  }

  @Override
  public BytesColumn blank(int capacity) {
    return new BytesColumn(capacity);
  }

  @Override
  public void mixInto(long[] hashes) {
    for (int row = 0; row < size; row++) {
      int end = offsets[row + 1];
      long hash = hashes[row];
      int at = offsets[row];
      for (; end - at >= Long.BYTES; at += Long.BYTES) {
        hash = Hashes.mix(hash + words.getLong(at));
      }
      hashes[row] = Hashes.mix(hash + (word(at, end - at) | end - at));
    }
  }

  /** Up to eight bytes, the first as the highest, and then zeros. */
  private long word(int at, int length) {
    long all = words.getLong(at);
    return length >= Long.BYTES ? all : all & ~(-1L >>> Byte.SIZE * length);
  }

  @Override
  public int compare(int row, Column other, int otherRow) {
    BytesColumn that = (BytesColumn) other;
    int length = length(row);
    int otherLength = that.length(otherRow);
    if (Math.max(longest, that.longest) < Long.BYTES) {
      return Long.compareUnsigned(
          word(offsets[row], length) | length,
          that.word(that.offsets[otherRow], otherLength) | otherLength);
    }
    for (int i = 0, common = Math.min(length, otherLength); i < common; i += Long.BYTES) {
      long one = word(offsets[row] + i, common - i);
      long another = that.word(that.offsets[otherRow] + i, common - i);
      if (one != another) {
        return Long.compareUnsigned(one, another);
      }
    }
    return Integer.compare(length, otherLength);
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
    return length(row) == ((BytesColumn) other).length(otherRow)
        && compare(row, other, otherRow) == 0;
  }

  @Override
  boolean sameValues(int[] rows, Column other) {
    BytesColumn that = (BytesColumn) other;
    long difference = 0;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] >= 0) {
        int length = that.length(i);
        difference |=
            length == length(rows[i]) && length <= Long.BYTES
                ? word(offsets[rows[i]], length) ^ that.word(that.offsets[i], length)
                : compare(rows[i], other, i);
      }
    }
    return difference == 0;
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
    int[] starts = in.offsets;
    // Where the values are short and alike, a bound saves a pass over them.
    boolean isBounded = in.longest <= SLACK && (long) in.longest * in.size <= 2L * starts[in.size];
    long total = isBounded ? (long) count * in.longest : 0;
    for (int i = 0; !isBounded && i < count; i++) {
      total += in.length(rows[from + i]);
    }
    reserve(count, Math.toIntExact(total));
    ByteBuffer read = in.words;
    ByteBuffer write = words;
    boolean isOneWord = in.longest <= Long.BYTES;
    int[] ends = offsets;
    int first = size + 1;
    int end = ends[size];
    int most = longest;
    for (int i = 0; i < count; i++) {
      int start = starts[rows[from + i]];
      int length = starts[rows[from + i] + 1] - start;
      if (isOneWord) {
        write.putLong(end, read.getLong(start));
      } else if (length <= SLACK) {
        write.putLong(end, read.getLong(start));
        write.putLong(end + Long.BYTES, read.getLong(start + Long.BYTES));
      } else {
        System.arraycopy(in.data, start, data, end, length);
      }
      end += length;
      ends[first + i] = end;
      most = Math.max(most, length);
    }
    size += count;
    longest = most;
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
