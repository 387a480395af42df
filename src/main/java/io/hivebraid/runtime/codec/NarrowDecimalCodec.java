package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Decimals of up to 18 digits, in a long. */
final class NarrowDecimalCodec extends DecimalCodec {
  private final long largest;

  NarrowDecimalCodec(DecimalTypeInfo type) {
    super(type);
    largest = HiveDecimalWritable.getDecimal64AbsMax(precision);
  }

  @Override
  public Column newColumn(int capacity) {
    return new LongColumn(capacity);
  }

  @Override
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out)
      throws HiveException {
    if (!isInLongs(vector)) {
      super.addVector(vector, rows, from, count, out);
      return;
    }
    long[] in = ((Decimal64ColumnVector) vector).vector;
    LongColumn column = (LongColumn) out;
    int first = column.extend(count);
    long[] values = column.values();
    int mask = indexMask(vector);
    for (int i = 0; i < count; i++) {
      long value = in[rows[from + i] & mask];
      values[first + i] = value;
      if (value > largest || value < -largest) {
        column.setNull(first + i);
      }
    }
    copyNulls(vector, rows, from, first, column);
  }

  @Override
  public void addUnscaled(long high, long low, Column out) {
    if (high != low >> 63 || low > largest || low < -largest) {
      out.addNull();
    } else {
      ((LongColumn) out).add(low);
    }
  }

  @Override
  public long high(Column column, int row) {
    return low(column, row) >> 63;
  }

  @Override
  public long low(Column column, int row) {
    return ((LongColumn) column).get(row);
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    if (out instanceof Decimal64ColumnVector
        && ((Decimal64ColumnVector) out).scale == scale
        && ((Decimal64ColumnVector) out).precision >= precision) {
      long[] values = ((LongColumn) column).values();
      System.arraycopy(values, from, ((Decimal64ColumnVector) out).vector, 0, count);
    } else {
      super.setElements(column, from, count, out);
    }
  }

  @Override
  void set(Column column, int row, HiveDecimalWritable target) {
    target.deserialize64(low(column, row), scale);
  }
}
