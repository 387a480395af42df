package io.hivebraid.runtime.expression;

import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A cheaper way to the values of one of Hive's functions, which still takes the other batches. */
public abstract class Shortcut extends VectorExpression {
  private static final long serialVersionUID = 1L;

  VectorExpression function;
  int[] inputs;

  /** For Kryo. */
  Shortcut() {}

  /**
   * Takes over the children of Hive's expression, which may then run on only some rows.
   *
   * @param inputs all the columns that its value depends on
   */
  Shortcut(VectorExpression stock, int[] inputs) {
    function = stock;
    this.inputs = inputs.clone();
    childExpressions = ArrayUtils.add(stock.getChildExpressions(), stock);
    stock.setChildExpressions(null);
    outputTypeInfo = stock.getOutputTypeInfo();
    outputDataTypePhysicalVariation = stock.getOutputDataTypePhysicalVariation();
  }

  @Override
  public final void evaluate(VectorizedRowBatch batch) throws HiveException {
    for (int i = 0; i < childExpressions.length - 1; i++) {
      childExpressions[i].evaluate(batch);
    }
    if (batch.size == 0
        || Arrays.stream(inputs).allMatch(input -> batch.cols[input].isRepeating)
        || !compute(batch)) {
      function.evaluate(batch);
    }
  }

  /** Fills the output column, or says that Hive has to. */
  abstract boolean compute(VectorizedRowBatch batch) throws HiveException;

  @Override
  public final int getOutputColumnNum() {
    return function.getOutputColumnNum();
  }

  @Override
  public final String vectorExpressionParameters() {
    return "";
  }

  @Override
  public final VectorExpressionDescriptor.Descriptor getDescriptor() {
    return function.getDescriptor();
  }
}
