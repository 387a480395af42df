package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Column;
import java.math.BigInteger;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Compares decimals of two types exactly. */
public final class DecimalOrder {
  private final Side left;
  private final Side right;

  public DecimalOrder(DecimalTypeInfo leftType, DecimalTypeInfo rightType) {
    int scale = Math.max(leftType.scale(), rightType.scale());
    left = new Side(leftType, scale);
    right = new Side(rightType, scale);
  }

  /** Orders two values, neither of which is NULL. */
  public int compare(Column one, int row, Column other, int otherRow) {
    return left.fitsLong(one, row) && right.fitsLong(other, otherRow)
        ? Long.compare(left.asLong(one, row), right.asLong(other, otherRow))
        : left.exact(one, row).compareTo(right.exact(other, otherRow));
  }

  /** One type's values, as whole numbers at the common scale. */
  private static final class Side {
    private final DecimalCodec codec;
    private final BigInteger factor;
    private final long longFactor;
    private final long largest;

    Side(DecimalTypeInfo type, int scale) {
      codec = DecimalCodec.of(type);
      factor = BigInteger.TEN.pow(scale - type.scale());
      longFactor = factor.longValue();
      largest = BigInteger.valueOf(Long.MAX_VALUE).divide(factor).longValue();
    }

    boolean fitsLong(Column column, int row) {
      long low = codec.low(column, row);
      return codec.high(column, row) == low >> 63 && low <= largest && low >= -largest;
    }

    long asLong(Column column, int row) {
      return codec.low(column, row) * longFactor;
    }

    BigInteger exact(Column column, int row) {
      return DecimalCodec.whole(codec.high(column, row), codec.low(column, row)).multiply(factor);
    }
  }
}
