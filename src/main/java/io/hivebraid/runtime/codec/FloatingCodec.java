package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.FloatWritable;

/** FLOAT and DOUBLE, as bits that order like the numbers: -0.0 before 0.0, and NaN last. */
public final class FloatingCodec extends Codec {
  private final boolean single;
  private final FloatWritable asFloat = new FloatWritable();
  private final DoubleWritable asDouble = new DoubleWritable();

  FloatingCodec(PrimitiveCategory category) {
    single = category == PrimitiveCategory.FLOAT;
  }

  public static long encode(double value) {
    return flip(Double.doubleToLongBits(value));
  }

  public static double decode(long bits) {
    return Double.longBitsToDouble(flip(bits));
  }

  private static long flip(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  @Override
  public Column newColumn(int capacity) {
    return new LongColumn(capacity);
  }

  @Override
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out) {
    double[] in = ((DoubleColumnVector) vector).vector;
    int first = ((LongColumn) out).extend(count);
    long[] values = ((LongColumn) out).values();
    int mask = indexMask(vector);
    for (int i = 0; i < count; i++) {
      double value = in[rows[from + i] & mask];
      values[first + i] = encode(single ? (float) value : value);
    }
    copyNulls(vector, rows, from, first, (LongColumn) out);
  }

  @Override
  void addElement(ColumnVector vector, int index, Column out) {
    add(((DoubleColumnVector) vector).vector[index], out);
  }

  @Override
  void addNonNull(Object value, ObjectInspector inspector, Column out) {
    add(PrimitiveObjectInspectorUtils.getDouble(value, (PrimitiveObjectInspector) inspector), out);
  }

  private void add(double value, Column out) {
    ((LongColumn) out).add(encode(single ? (float) value : value));
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    long[] bits = ((LongColumn) column).values();
    double[] values = ((DoubleColumnVector) out).vector;
    for (int i = 0; i < count; i++) {
      values[i] = decode(bits[from + i]);
    }
  }

  @Override
  Object writable(Column column, int row) {
    double value = decode(((LongColumn) column).get(row));
    if (single) {
      asFloat.set((float) value);
      return asFloat;
    }
    asDouble.set(value);
    return asDouble;
  }
}
