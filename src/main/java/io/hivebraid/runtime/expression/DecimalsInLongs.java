package io.hivebraid.runtime.expression;

import io.hivebraid.compat.VectorShim;
import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.DecimalCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.CastLongToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConvertDecimal64ToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.NullUtil;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/**
 * Sums and products of decimals whose type is too wide for a long, although their values seldom
 * are. Hive makes an object of every operand for them. This computes in longs, and leaves a batch
 * to Hive's expression if any result would be rounded or has over 18 digits.
 */
public final class DecimalsInLongs extends VectorExpression {
  private static final long serialVersionUID = 1L;
  private static final Pattern ARITHMETIC =
      Pattern.compile("Decimal(Col|Scalar)(Add|Subtract|Multiply)Decimal(Column|Scalar)");

  private boolean skipsObjects;
  private transient Decimal64ColumnVector longs;
  private transient ColumnVector latest;
  private transient Operand result;
  private transient Digits digits;

  /** Gives the value of each row of a batch, or returns false if one does not fit. */
  private interface Operand {
    boolean compute(VectorizedRowBatch batch, Digits out) throws HiveException;
  }

  /** For Kryo. */
  DecimalsInLongs() {}

  private DecimalsInLongs(VectorExpression stock) {
    childExpressions = new VectorExpression[] {stock};
    outputTypeInfo = stock.getOutputTypeInfo();
    outputDataTypePhysicalVariation = stock.getOutputDataTypePhysicalVariation();
  }

  /** An expression with the same values, which may be the given one. */
  public static VectorExpression of(VectorExpression stock) {
    return kind(stock).matches() && isCovered(stock) ? new DecimalsInLongs(stock) : stock;
  }

  /**
   * Says that nothing reads its column of the batch, since all that want it ask {@link #latest}.
   */
  public void skipObjects() {
    skipsObjects = true;
  }

  /** Its values for the batch that it saw last. */
  public ColumnVector latest() {
    return latest;
  }

  private static Matcher kind(VectorExpression node) {
    return ARITHMETIC.matcher(node.getClass().getSimpleName());
  }

  private static boolean isCovered(VectorExpression node) {
    List<VectorExpression> children = children(node);
    if (node instanceof ConvertDecimal64ToDecimal || node.getClass() == CastLongToDecimal.class) {
      return children.stream().allMatch(DecimalsInLongs::isRepeatable);
    } else if (!kind(node).matches()) {
      return false;
    }
    List<Integer> inputs = new ArrayList<>(Collections.singleton(input(node, 0)));
    if (!node.getClass().getSimpleName().contains("Scalar")) {
      inputs.add(input(node, 1));
    }
    return children.stream()
                .map(VectorExpression::getOutputColumnNum)
                .filter(column -> Collections.frequency(inputs, column) == 1)
                .distinct()
                .count()
            == children.size()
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
    DecimalColumnVector out = (DecimalColumnVector) batch.cols[getOutputColumnNum()];
    if (result == null) {
      result = operand(childExpressions[0]);
      digits = new Digits();
      longs = new Decimal64ColumnVector(HiveDecimalWritable.DECIMAL64_DECIMAL_DIGITS, 0);
    }
    longs.reset();
    latest = out;
    digits.count = batch.size;
    if (batch.size == 0 || !result.compute(batch, digits)) {
      evaluateChildren(batch);
    } else if (skipsObjects) {
      longs.scale = (short) digits.scale;
      for (int i = 0; i < batch.size; i++) {
        longs.vector[BatchKeys.rows(batch)[i]] = digits.values[i];
      }
      latest = longs;
    } else {
      out.isRepeating = false;
      out.noNulls &= longs.noNulls;
      for (int i = 0; i < batch.size; i++) {
        int row = BatchKeys.rows(batch)[i];
        out.vector[row].deserialize64(digits.values[i], digits.scale);
        out.isNull[row] = longs.isNull[row];
      }
      NullUtil.setNullDataEntriesDecimal(out, batch.selectedInUse, batch.selected, batch.size);
    }
  }

  private Operand operand(VectorExpression node) throws HiveException {
    Matcher kind = kind(node);
    if (!kind.matches()) {
      int column = input(node, 0);
      return (batch, out) -> {
        for (VectorExpression child : children(node)) {
          child.evaluate(batch);
        }
        readLongs(batch, (LongColumnVector) batch.cols[column], out);
        return cast(out, batch, node);
      };
    }
    boolean startsWithColumn = kind.group(1).equals("Col");
    Operand left = startsWithColumn ? operand(node, 0) : constant(node);
    Operand right =
        kind.group(3).equals("Column") ? operand(node, startsWithColumn ? 1 : 0) : constant(node);
    boolean multiplies = kind.group(2).equals("Multiply");
    int sign = kind.group(2).equals("Subtract") ? -1 : 1;
    Digits other = new Digits();
    return (batch, out) -> {
      other.count = batch.size;
      return left.compute(batch, out)
          && right.compute(batch, other)
          && (multiplies ? out.multiply(other) : out.add(other, sign))
          && cast(out, batch, node);
    };
  }

  /** Hive holds each result to the type of the vector that it goes into. */
  private static boolean cast(Digits values, VectorizedRowBatch batch, VectorExpression node) {
    DecimalColumnVector type = (DecimalColumnVector) batch.cols[node.getOutputColumnNum()];
    return values.cast(type.precision, type.scale);
  }

  private Operand operand(VectorExpression node, int position) throws HiveException {
    int column = input(node, position);
    for (VectorExpression child : children(node)) {
      if (child.getOutputColumnNum() == column) {
        return operand(child);
      }
    }
    return (batch, out) -> readObjects(batch, (DecimalColumnVector) batch.cols[column], out);
  }

  private static Operand constant(VectorExpression node) throws HiveException {
    HiveDecimalWritable value;
    try {
      value = new HiveDecimalWritable((HiveDecimal) FieldUtils.readField(node, "value", true));
    } catch (IllegalAccessException e) {
      throw new HiveException(e);
    }
    if (!DecimalCodec.fitsLong(value, value.scale())) {
      return (batch, out) -> false;
    }
    return (batch, out) -> {
      out.scale = value.scale();
      Arrays.fill(out.values, 0, batch.size, value.serialize64(out.scale));
      return true;
    };
  }

  private boolean isNull(ColumnVector in, int row) {
    boolean isNull = !in.noNulls && in.isNull[in.isRepeating ? 0 : row];
    if (isNull) {
      longs.noNulls = false;
      longs.isNull[row] = true;
    }
    return isNull;
  }

  private void readLongs(VectorizedRowBatch batch, LongColumnVector in, Digits out) {
    out.scale = in instanceof Decimal64ColumnVector ? ((Decimal64ColumnVector) in).scale : 0;
    for (int i = 0; i < batch.size; i++) {
      int row = BatchKeys.rows(batch)[i];
      out.values[i] = isNull(in, row) ? 0 : in.vector[in.isRepeating ? 0 : row];
    }
  }

  private boolean readObjects(VectorizedRowBatch batch, DecimalColumnVector in, Digits out) {
    out.scale = in.scale;
    for (int i = 0; i < batch.size; i++) {
      int row = BatchKeys.rows(batch)[i];
      HiveDecimalWritable value = in.vector[in.isRepeating ? 0 : row];
      if (isNull(in, row)) {
        out.values[i] = 0;
      } else if (DecimalCodec.fitsLong(value, in.scale)) {
        out.values[i] = value.serialize64(in.scale);
      } else {
        return false;
      }
    }
    return true;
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
