package io.hivebraid.runtime.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Packs a chunk into a block of bytes, for the shuffle and for spill files. Numbers are stored as
 * offsets from the block's least, in as few whole bytes as the largest needs. A block lasts one
 * query, so the format carries no version.
 */
public final class Blocks {
  private static final int BYTES_KIND = 1;
  private static final int HAS_NULLS = 2;
  private static final int INT128_KIND = 4;

  /** Values are moved eight bytes at a time, so a block ends with room for the last to overrun. */
  private static final int SLACK = Long.BYTES;

  private static final int COLUMN_HEADER = 3 + 2 * Long.BYTES;

  private Blocks() {}

  /** The most bytes that {@link #write} can need. */
  public static int maxSize(Chunk rows) {
    long perColumn = COLUMN_HEADER + rows.size() / Byte.SIZE + 1;
    return Math.toIntExact(2 * Integer.BYTES + rows.bytes() + rows.width() * perColumn + SLACK);
  }

  /** Writes the block at {@code offset} and returns its length. */
  public static int write(Chunk rows, byte[] target, int offset) {
    ByteBuffer out = wrap(target, offset, target.length - offset);
    out.putInt(rows.size()).putInt(rows.width());
    for (int i = 0; i < rows.width(); i++) {
      Column column = rows.column(i);
      int kind =
          column instanceof BytesColumn
              ? BYTES_KIND
              : column instanceof LongColumn ? 0 : INT128_KIND;
      out.put((byte) (kind | (column.hasNulls() ? HAS_NULLS : 0)));
      if (column.hasNulls()) {
        writeNulls(column, out);
      }
      if (kind == BYTES_KIND) {
        writeBytes((BytesColumn) column, out);
      } else if (kind == INT128_KIND) {
        writeLongs(((Int128Column) column).highs(), rows.size(), out);
        writeLongs(((Int128Column) column).lows(), rows.size(), out);
      } else {
        writeLongs(((LongColumn) column).values, rows.size(), out);
      }
    }
    return out.putLong(0).position() - offset;
  }

  public static Chunk read(byte[] source, int offset, int length) {
    ByteBuffer in = wrap(source, offset, length);
    int size = in.getInt();
    Column[] columns = new Column[in.getInt()];
    for (int i = 0; i < columns.length; i++) {
      int flags = in.get();
      boolean[] nulls = (flags & HAS_NULLS) == 0 ? null : readNulls(size, in);
      long[] numbers = readLongs(size, in);
      if ((flags & BYTES_KIND) != 0) {
        columns[i] = readBytes(numbers, in);
      } else if ((flags & INT128_KIND) != 0) {
        LongColumn lows = new LongColumn(readLongs(size, in), size);
        columns[i] = new Int128Column(new LongColumn(numbers, size), lows);
      } else {
        columns[i] = new LongColumn(numbers, size);
      }
      columns[i].nulls = nulls;
    }
    return new Chunk(columns, size);
  }

  private static ByteBuffer wrap(byte[] bytes, int offset, int length) {
    return ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void writeNulls(Column column, ByteBuffer out) {
    for (int first = 0; first < column.size; first += Byte.SIZE) {
      int bits = 0;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        bits |= column.isNull(first + bit) ? 1 << bit : 0;
      }
      out.put((byte) bits);
    }
  }

  private static boolean[] readNulls(int size, ByteBuffer in) {
    boolean[] nulls = new boolean[size];
    int bits = 0;
    for (int row = 0; row < size; row++) {
      bits = row % Byte.SIZE == 0 ? in.get() : bits >> 1;
      nulls[row] = (bits & 1) != 0;
    }
    return nulls;
  }

  private static void writeLongs(long[] values, int size, ByteBuffer out) {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      least = Math.min(least, values[row]);
      most = Math.max(most, values[row]);
    }
    int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
    out.put((byte) width).putLong(least);
    int start = out.position();
    for (int row = 0; width > 0 && row < size; row++) {
      out.putLong(start + row * width, values[row] - least);
    }
    out.position(start + size * width);
  }

  private static long[] readLongs(int size, ByteBuffer in) {
    int width = in.get();
    long least = in.getLong();
    long mask = width == Long.BYTES ? -1L : (1L << width * Byte.SIZE) - 1;
    int start = in.position();
    long[] values = new long[size];
    for (int row = 0; row < size; row++) {
      values[row] = least + (in.getLong(start + row * width) & mask);
    }
    in.position(start + size * width);
    return values;
  }

  private static void writeBytes(BytesColumn column, ByteBuffer out) {
    long[] lengths = new long[column.size];
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] = column.length(row);
    }
    writeLongs(lengths, lengths.length, out);
    out.put(column.data, 0, column.offsets[column.size]);
  }

  private static BytesColumn readBytes(long[] lengths, ByteBuffer in) {
    BytesColumn column = new BytesColumn(lengths.length);
    for (int row = 0; row < lengths.length; row++) {
      column.offsets[row + 1] = column.offsets[row] + (int) lengths[row];
      column.longest = Math.max(column.longest, (int) lengths[row]);
    }
    column.reserve(0, column.offsets[lengths.length]);
    column.size = lengths.length;
    in.get(column.data, 0, column.offsets[column.size]);
    return column;
  }
}
