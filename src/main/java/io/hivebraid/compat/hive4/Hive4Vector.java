package io.hivebraid.compat.hive4;

import io.hivebraid.compat.VectorShim;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Hive 4's expressions, which list their input columns. */
public final class Hive4Vector implements VectorShim {
  @Override
  public void initialize(VectorExpression expression, Configuration conf) throws HiveException {
    VectorExpression.doTransientInit(expression, conf);
  }

  @Override
  public int inputColumn(VectorExpression expression, int operand) {
    return expression.inputColumnNum[operand];
  }

  @Override
  public boolean miscomputes(ExprNodeDesc node, boolean isFilter) {
    return false;
  }

  @Override
  public boolean miscomputes(AggregationDesc call) {
    return false;
  }

  @Override
  public boolean losesGroupingSets() {
    return false;
  }

  @Override
  public boolean skipsInProjection(ExprNodeDesc value) {
    return false;
  }
}
