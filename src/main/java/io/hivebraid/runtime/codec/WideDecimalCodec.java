package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Decimals of 19 digits or more: 16 big-endian bytes, the sign bit flipped so that they sort. */
final class WideDecimalCodec extends DecimalCodec {
  private static final int WIDTH = 2 * Long.BYTES;
  private static final long LARGEST_NARROW =
      HiveDecimalWritable.getDecimal64AbsMax(HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS);

  private final BigInteger limit;
  private final ByteBuffer bytes = ByteBuffer.allocate(WIDTH);
  private ByteBuffer source = bytes;

  WideDecimalCodec(DecimalTypeInfo type) {
    super(type);
    limit = BigInteger.TEN.pow(precision);
  }

  @Override
  public Column newColumn(int capacity) {
    return new BytesColumn(capacity);
  }

  @Override
  public void addUnscaled(long high, long low, Column out) {
    // Every long has fewer than 20 digits and is below 10^19.
    if (high != low >> 63 && whole(high, low).abs().compareTo(limit) >= 0) {
      out.addNull();
    } else {
      bytes.putLong(0, high ^ Long.MIN_VALUE).putLong(Long.BYTES, low);
      ((BytesColumn) out).add(bytes.array(), 0, WIDTH);
    }
  }

  @Override
  public long high(Column column, int row) {
    return half(column, row, 0) ^ Long.MIN_VALUE;
  }

  @Override
  public long low(Column column, int row) {
    return half(column, row, Long.BYTES);
  }

  private long half(Column column, int row, int offset) {
    BytesColumn in = (BytesColumn) column;
    if (source.array() != in.data()) {
      source = ByteBuffer.wrap(in.data());
    }
    return source.getLong(in.start(row) + offset);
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
