package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Int128Column;
import java.math.BigInteger;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Decimals of 19 digits or more, in two longs. */
final class WideDecimalCodec extends DecimalCodec {
  private static final long LARGEST_NARROW =
      HiveDecimalWritable.getDecimal64AbsMax(HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS);

  private final BigInteger limit;

  WideDecimalCodec(DecimalTypeInfo type) {
    super(type);
    limit = BigInteger.TEN.pow(precision);
  }

  @Override
  public Column newColumn(int capacity) {
    return new Int128Column(capacity);
  }

  @Override
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out)
      throws HiveException {
    if (!isInLongs(vector) || !vector.noNulls) {
      super.addVector(vector, rows, from, count, out);
      return;
    }
    long[] in = ((Decimal64ColumnVector) vector).vector;
    int mask = indexMask(vector);
    for (int i = 0; i < count; i++) {
      long value = in[rows[from + i] & mask];
      ((Int128Column) out).add(value >> 63, value);
    }
  }

  @Override
  public void addUnscaled(long high, long low, Column out) {
    // Every long has fewer than 20 digits and is below 10^19.
    if (high != low >> 63 && whole(high, low).abs().compareTo(limit) >= 0) {
      out.addNull();
    } else {
      ((Int128Column) out).add(high, low);
    }
  }

  @Override
  public long high(Column column, int row) {
    return ((Int128Column) column).highs()[row];
  }

  @Override
  public long low(Column column, int row) {
    return ((Int128Column) column).lows()[row];
  }

  @Override
  void set(Column column, int row, HiveDecimalWritable target) {
    long high = high(column, row);
    long low = low(column, row);
    boolean narrow = high == low >> 63 && low <= LARGEST_NARROW && low >= -LARGEST_NARROW;
    if (narrow && HiveDecimalWritable.isPrecisionDecimal64(scale)) {
      target.deserialize64(low, scale);
    } else {
      target.set(HiveDecimal.create(toBigDecimal(high, low)));
    }
  }
}
