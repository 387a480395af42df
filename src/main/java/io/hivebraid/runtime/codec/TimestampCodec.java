package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampObjectInspector;

/** Timestamps: big-endian seconds with the sign bit flipped so that they sort, then nanoseconds. */
public final class TimestampCodec extends Codec {
  private static final int WIDTH = Long.BYTES + Integer.BYTES;
  private static final int MILLIS_PER_SECOND = 1000;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final ByteBuffer bytes = ByteBuffer.allocate(WIDTH);
  private final TimestampWritableV2 result = new TimestampWritableV2();

  @Override
  public Column newColumn(int capacity) {
    return new BytesColumn(capacity);
  }

  @Override
  void addElement(ColumnVector vector, int index, Column out) {
    TimestampColumnVector in = (TimestampColumnVector) vector;
    add(Math.floorDiv(in.time[index], (long) MILLIS_PER_SECOND), in.nanos[index], out);
  }

  @Override
  void addNonNull(Object value, ObjectInspector inspector, Column out) {
    Timestamp timestamp = ((TimestampObjectInspector) inspector).getPrimitiveJavaObject(value);
    add(timestamp.toEpochSecond(), timestamp.getNanos(), out);
  }

  private void add(long seconds, int nanos, Column out) {
    bytes.putLong(0, seconds ^ Long.MIN_VALUE).putInt(Long.BYTES, nanos);
    ((BytesColumn) out).add(bytes.array(), 0, WIDTH);
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    BytesColumn in = (BytesColumn) column;
    ByteBuffer data = ByteBuffer.wrap(in.data());
    TimestampColumnVector vector = (TimestampColumnVector) out;
    for (int i = 0; i < count; i++) {
      if (!in.isNull(from + i)) {
        int start = in.start(from + i);
        int nanos = data.getInt(start + Long.BYTES);
        vector.time[i] = seconds(data, start) * MILLIS_PER_SECOND + nanos / NANOS_PER_MILLI;
        vector.nanos[i] = nanos;
      }
    }
  }

  @Override
  Object writable(Column column, int row) {
    BytesColumn in = (BytesColumn) column;
    ByteBuffer data = ByteBuffer.wrap(in.data());
    int start = in.start(row);
    result.set(Timestamp.ofEpochSecond(seconds(data, start), data.getInt(start + Long.BYTES)));
    return result;
  }

  /** A row's seconds, rounded as Hive's vectors round them. */
  public static double asDouble(Column column, int row) {
    BytesColumn in = (BytesColumn) column;
    ByteBuffer data = ByteBuffer.wrap(in.data());
    return seconds(data, in.start(row)) + data.getInt(in.start(row) + Long.BYTES) / 1e9;
  }

  private static long seconds(ByteBuffer data, int start) {
    return data.getLong(start) ^ Long.MIN_VALUE;
  }
}
