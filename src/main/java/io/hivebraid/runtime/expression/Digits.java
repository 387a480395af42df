package io.hivebraid.runtime.expression;

import com.google.common.math.LongMath;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Exact arithmetic on the digits of some decimals that have one scale. Each operation says whether
 * it could be done within 18 digits; if not, the values are lost.
 */
final class Digits {
  private static final int MOST = HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS;

  final long[] values = new long[VectorizedRowBatch.DEFAULT_SIZE];
  int count;
  int scale;

  boolean multiply(Digits other) {
    boolean isExact = cannotWrap(bound(), other.bound());
    for (int i = 0; i < count; i++) {
      values[i] *= other.values[i];
    }
    scale += other.scale;
    return isExact;
  }

  /** Adds the others, each times a sign. */
  boolean add(Digits other, int sign) {
    int common = Math.max(scale, other.scale);
    boolean isExact = rescale(common) && other.rescale(common);
    for (int i = 0; i < count; i++) {
      values[i] += sign * other.values[i];
    }
    return isExact;
  }

  /** Takes the scale of a type, if no value is too large for the type or would be rounded. */
  boolean cast(int precision, int typeScale) {
    long largest = HiveDecimalWritable.getDecimal64AbsMax(Math.min(MOST, precision));
    return rescale(typeScale) && bound() <= largest;
  }

  private boolean rescale(int wanted) {
    if (wanted < scale || wanted > MOST) {
      return false;
    } else if (wanted == scale) {
      return true;
    }
    long factor = LongMath.pow(10, wanted - scale);
    boolean isExact = cannotWrap(bound(), factor);
    for (int i = 0; i < count; i++) {
      values[i] *= factor;
    }
    scale = wanted;
    return isExact;
  }

  /** The greatest magnitude. */
  private long bound() {
    long least = 0;
    long most = 0;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, values[i]);
      most = Math.max(most, values[i]);
    }
    return least == Long.MIN_VALUE ? Long.MAX_VALUE : Math.max(most, -least);
  }

  /** It leaves room to add two such products. */
  private static boolean cannotWrap(long one, long other) {
    return (double) one * other < Long.MAX_VALUE / 4;
  }
}
