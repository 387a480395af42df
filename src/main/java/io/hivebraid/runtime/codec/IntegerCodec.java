package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;

/** Booleans, integers and dates. */
final class IntegerCodec extends Codec {
  private final PrimitiveCategory category;

  /** The high bits that the type lacks. Vector arithmetic may leave an overflow in them. */
  private final int spareBits;

  private final BooleanWritable asBoolean = new BooleanWritable();
  private final ByteWritable asByte = new ByteWritable();
  private final ShortWritable asShort = new ShortWritable();
  private final IntWritable asInt = new IntWritable();
  private final LongWritable asLong = new LongWritable();
  private final DateWritableV2 asDate = new DateWritableV2();

  IntegerCodec(PrimitiveCategory category) {
    this.category = category;
    this.spareBits = Long.SIZE - bits(category);
  }

  private static int bits(PrimitiveCategory category) {
    switch (category) {
      case BYTE:
        return Byte.SIZE;
      case SHORT:
        return Short.SIZE;
      case LONG:
        return Long.SIZE;
      default:
        return Integer.SIZE;
    }
  }

  @Override
  public Column newColumn(int capacity) {
    return new LongColumn(capacity);
  }

  @Override
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out)
      throws HiveException {
    if (category == PrimitiveCategory.BOOLEAN) {
      super.addVector(vector, rows, from, count, out);
      return;
    }
    long[] in = ((LongColumnVector) vector).vector;
    int first = ((LongColumn) out).extend(count);
    long[] values = ((LongColumn) out).values();
    int mask = indexMask(vector);
    for (int i = 0; i < count; i++) {
      values[first + i] = in[rows[from + i] & mask] << spareBits >> spareBits;
    }
    copyNulls(vector, rows, from, first, (LongColumn) out);
  }

  @Override
  void addElement(ColumnVector vector, int index, Column out) {
    long value = ((LongColumnVector) vector).vector[index];
    if (category == PrimitiveCategory.BOOLEAN) {
      value = value == 0 ? 0 : 1;
    }
    ((LongColumn) out).add(value << spareBits >> spareBits);
  }

  @Override
  void addNonNull(Object value, ObjectInspector inspector, Column out) {
    PrimitiveObjectInspector primitive = (PrimitiveObjectInspector) inspector;
    ((LongColumn) out)
        .add(
            category == PrimitiveCategory.DATE
                ? PrimitiveObjectInspectorUtils.getDate(value, primitive).toEpochDay()
                : PrimitiveObjectInspectorUtils.getLong(value, primitive));
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    long[] values = ((LongColumn) column).values();
    System.arraycopy(values, from, ((LongColumnVector) out).vector, 0, count);
  }

  @Override
  Object writable(Column column, int row) {
    long value = ((LongColumn) column).get(row);
    switch (category) {
      case BOOLEAN:
        asBoolean.set(value != 0);
        return asBoolean;
      case BYTE:
        asByte.set((byte) value);
        return asByte;
      case SHORT:
        asShort.set((short) value);
        return asShort;
      case INT:
        asInt.set((int) value);
        return asInt;
      case DATE:
        asDate.set((int) value);
        return asDate;
      default:
        asLong.set(value);
        return asLong;
    }
  }
}
