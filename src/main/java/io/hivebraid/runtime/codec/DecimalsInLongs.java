package io.hivebraid.runtime.codec;

import com.google.common.math.LongMath;
import io.hivebraid.compat.VectorShim;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConvertDecimal64ToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.NullUtil;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.gen.DecimalColAddDecimalColumn;
import org.apache.hadoop.hive.ql.exec.vector.expressions.gen.DecimalColMultiplyDecimalColumn;
import org.apache.hadoop.hive.ql.exec.vector.expressions.gen.DecimalColSubtractDecimalColumn;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Sums and products of 64-bit decimals whose type is too wide for a long, although their values
 * seldom are. Hive makes an object of every operand for them. This computes in longs, and leaves a
 * batch to Hive's expression if any result would be rounded or has over 18 digits.
 */
public final class DecimalsInLongs extends VectorExpression {
  private static final long serialVersionUID = 1L;
  private static final int DIGITS = HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS;
  private static final long LARGEST = HiveDecimalWritable.getDecimal64AbsMax(DIGITS);
  private static final int UNFIT = -1;

  private transient boolean[] isNull;

  /** For Kryo. */
  DecimalsInLongs() {}

  private DecimalsInLongs(VectorExpression stock) {

    childExpressions = new VectorExpression[] {stock};
    outputTypeInfo = stock.getOutputTypeInfo();
    outputDataTypePhysicalVariation = stock.getOutputDataTypePhysicalVariation();
  }

  /** An expression with the same values, which may be the given one. */
  public static VectorExpression of(VectorExpression stock) {
    return isArithmetic(stock) && isCovered(stock) ? new DecimalsInLongs(stock) : stock;
  }

  private static boolean isArithmetic(VectorExpression node) {
    return node instanceof DecimalColMultiplyDecimalColumn
        || node instanceof DecimalColAddDecimalColumn
        || node instanceof DecimalColSubtractDecimalColumn;
  }

  private static boolean isCovered(VectorExpression node) {
    List<VectorExpression> children = children(node);
    if (node instanceof ConvertDecimal64ToDecimal) {
      return children.stream().allMatch(DecimalsInLongs::isRepeatable);
    }
    return isArithmetic(node)
        && children.size() == 2
        && input(node, 0) != input(node, 1)
        && IntStream.range(0, 2)
            .allMatch(i -> children.get(i).getOutputColumnNum() == input(node, i))
        && children.stream().allMatch(DecimalsInLongs::isCovered);
  }

  /** Hive's own 64-bit arithmetic, which may be evaluated twice. */
  private static boolean isRepeatable(VectorExpression node) {
    return node.getClass().getSimpleName().matches("Decimal64(Col|Scalar)(Add|Subtract|Multiply).*")
        && children(node).stream().allMatch(DecimalsInLongs::isRepeatable);
  }

  private static int input(VectorExpression node, int operand) {
    return VectorShim.CURRENT.inputColumn(node, operand);
  }

  private static List<VectorExpression> children(VectorExpression node) {
    return node.getChildExpressions() == null
        ? Collections.emptyList()
        : Arrays.asList(node.getChildExpressions());
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    if (batch.size == 0) {
      return;
    }
    isNull = new boolean[batch.size];
    long[] values = new long[batch.size];
    int scale = compute(childExpressions[0], batch, values);
    if (scale == UNFIT) {
      evaluateChildren(batch);
      return;
    }
    DecimalColumnVector out = (DecimalColumnVector) batch.cols[getOutputColumnNum()];
    out.isRepeating = false;
    for (int i = 0; i < values.length; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      out.vector[row].deserialize64(values[i], scale);
      out.isNull[row] = isNull[i];
      out.noNulls &= !isNull[i];
    }
    NullUtil.setNullDataEntriesDecimal(out, batch.selectedInUse, batch.selected, batch.size);
  }

  /** Fills in the digits of each row, and returns their scale. */
  private int compute(VectorExpression node, VectorizedRowBatch batch, long[] values)
      throws HiveException {
    if (node instanceof ConvertDecimal64ToDecimal) {
      return read(node, batch, values);
    }
    long[] right = new long[values.length];
    int leftScale = compute(node.getChildExpressions()[0], batch, values);
    int rightScale = compute(node.getChildExpressions()[1], batch, right);
    boolean multiplies = node instanceof DecimalColMultiplyDecimalColumn;
    int scale = multiplies ? leftScale + rightScale : Math.max(leftScale, rightScale);
    DecimalColumnVector type = (DecimalColumnVector) batch.cols[node.getOutputColumnNum()];
    if (leftScale == UNFIT || rightScale == UNFIT || scale != type.scale || scale > DIGITS) {
      return UNFIT;
    }
    long largest = HiveDecimalWritable.getDecimal64AbsMax(Math.min(DIGITS, type.precision));
    long leftFactor = LongMath.pow(10, scale - leftScale);
    long rightFactor =
        LongMath.pow(10, scale - rightScale)
            * (node instanceof DecimalColSubtractDecimalColumn ? -1 : 1);
    boolean fits = true;
    for (int i = 0; i < values.length; i++) {
      if (multiplies) {
        fits &= cannotWrap(values[i], right[i]);
        values[i] *= right[i];
      } else {
        fits &= cannotWrap(values[i], leftFactor) & cannotWrap(right[i], rightFactor);
        values[i] = values[i] * leftFactor + right[i] * rightFactor;
      }
      fits &= values[i] <= largest & values[i] >= -largest;
    }
    return fits ? scale : UNFIT;
  }

  private static boolean cannotWrap(long one, long other) {
    return Math.abs((double) one * other) <= LARGEST;
  }

  private int read(VectorExpression conversion, VectorizedRowBatch batch, long[] values)
      throws HiveException {
    for (VectorExpression child : children(conversion)) {
      child.evaluate(batch);
    }
    Decimal64ColumnVector in = (Decimal64ColumnVector) batch.cols[input(conversion, 0)];
    boolean fits = true;
    for (int i = 0; i < values.length; i++) {
      int row = in.isRepeating ? 0 : batch.selectedInUse ? batch.selected[i] : i;
      boolean missing = !in.noNulls && in.isNull[row];
      values[i] = missing ? 0 : in.vector[row];
      isNull[i] |= missing;
      fits &= values[i] <= LARGEST & values[i] >= -LARGEST;
    }
    return fits ? in.scale : UNFIT;
  }

  @Override
  public int getOutputColumnNum() {
    return childExpressions[0].getOutputColumnNum();
  }

  @Override
  public String vectorExpressionParameters() {
    return "";
  }

  @Override
  public VectorExpressionDescriptor.Descriptor getDescriptor() {
    return childExpressions[0].getDescriptor();
  }
}
