package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Decimals, as whole numbers at the type's scale. A value that the type cannot hold is NULL. */
public abstract class DecimalCodec extends Codec {
  final int precision;
  final int scale;
  private final HiveDecimalWritable scratch = new HiveDecimalWritable();
  private final HiveDecimalWritable result = new HiveDecimalWritable();

  DecimalCodec(DecimalTypeInfo type) {
    precision = type.precision();
    scale = type.scale();
  }

  static DecimalCodec of(DecimalTypeInfo type) {
    return HiveDecimalWritable.isPrecisionDecimal64(type.precision())
        ? new NarrowDecimalCodec(type)
        : new WideDecimalCodec(type);
  }

  static BigInteger whole(long high, long low) {
    return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array());
  }

  /** What adding two low halves carries into the high half. */
  public static long carry(long one, long other) {
    return (one & other | (one | other) & ~(one + other)) >>> 63;
  }

  /** The value of a 128-bit whole number at the type's scale. */
  public final BigDecimal toBigDecimal(long high, long low) {
    return high == low >> 63
        ? BigDecimal.valueOf(low, scale)
        : new BigDecimal(whole(high, low), scale);
  }

  /** Appends a value that has the type's scale. */
  public final void add(BigDecimal value, Column out) {
    BigInteger digits = value.unscaledValue();
    addUnscaled(digits.shiftRight(Long.SIZE).longValue(), digits.longValue(), out);
  }

  /** Appends a value, rounded to the type's scale. */
  public final void add(HiveDecimalWritable value, Column out) {
    if (value == null || !value.isSet()) {
      out.addNull();
    } else {
      scratch.set(value);
      addScratch(out);
    }
  }

  /** Appends a 128-bit whole number at the type's scale. */
  public abstract void addUnscaled(long high, long low, Column out);

  /** The high half of a row's 128-bit whole number. */
  public abstract long high(Column column, int row);

  /** The low half of a row's 128-bit whole number. */
  public abstract long low(Column column, int row);

  /** Whether a vector holds whole numbers at the type's scale. */
  final boolean isInLongs(ColumnVector vector) {
    return vector instanceof Decimal64ColumnVector
        && ((Decimal64ColumnVector) vector).scale == scale;
  }

  @Override
  final void addElement(ColumnVector vector, int index, Column out) {
    if (vector instanceof Decimal64ColumnVector) {
      Decimal64ColumnVector narrow = (Decimal64ColumnVector) vector;
      long value = narrow.vector[index];
      if (narrow.scale == scale) {
        addUnscaled(value >> 63, value, out);
        return;
      }
      scratch.deserialize64(value, narrow.scale);
    } else {
      HiveDecimalWritable wide = ((DecimalColumnVector) vector).vector[index];
      if (fitsLong(wide, scale)) {
        long value = wide.serialize64(scale);
        addUnscaled(value >> 63, value, out);
        return;
      }
      scratch.set(wide);
    }
    addScratch(out);
  }

  @Override
  final void addNonNull(Object value, ObjectInspector inspector, Column out) {
    HiveDecimalWritable decimal =
        ((HiveDecimalObjectInspector) inspector).getPrimitiveWritableObject(value);
    add(decimal, out);
  }

  /** Whether a value needs no rounding at a scale, and its digits then fit in a long. */
  public static boolean fitsLong(HiveDecimalWritable value, int scale) {
    return value.isSet()
        && value.scale() <= scale
        && HiveDecimalWritable.isPrecisionDecimal64(integerDigits(value) + scale);
  }

  private void addScratch(Column out) {
    scratch.mutateEnforcePrecisionScale(precision, scale);
    if (!scratch.isSet()) {
      out.addNull();
    } else if (fitsLong(scratch, scale)) {
      long value = scratch.serialize64(scale);
      addUnscaled(value >> 63, value, out);
    } else {
      add(scratch.getHiveDecimal().bigDecimalValue().setScale(scale), out);
    }
  }

  private static int integerDigits(HiveDecimalWritable value) {
    return Math.max(1, value.precision() - value.scale());
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    for (int i = 0; i < count; i++) {
      if (column.isNull(from + i)) {
        continue;
      }
      if (out instanceof Decimal64ColumnVector) {
        set(column, from + i, scratch);
        ((Decimal64ColumnVector) out).set(i, scratch);
      } else {
        set(column, from + i, ((DecimalColumnVector) out).vector[i]);
      }
    }
  }

  @Override
  final Object writable(Column column, int row) {
    set(column, row, result);
    return result;
  }

  abstract void set(Column column, int row, HiveDecimalWritable target);
}
