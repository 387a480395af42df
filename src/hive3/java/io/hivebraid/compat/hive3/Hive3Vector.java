package io.hivebraid.compat.hive3;

import io.hivebraid.compat.VectorShim;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Hive 3.1's expressions, each of which has private fields for its input columns. */
public final class Hive3Vector implements VectorShim {
  private static final ClassValue<Field[]> INPUTS =
      new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return Stream.of("inputColumn", "colNum", "colNum1", "colNum2")
              .map(name -> FieldUtils.getField(type, name, true))
              .filter(Objects::nonNull)
              .toArray(Field[]::new);
        }
      };

  @Override
  public void initialize(VectorExpression expression, Configuration conf) throws HiveException {
    VectorExpression.doTransientInit(expression);
  }

  @Override
  public int inputColumn(VectorExpression expression, int operand) {
    try {
      return INPUTS.get(expression.getClass())[operand].getInt(expression);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public boolean miscomputes(ExprNodeDesc node, boolean isFilter) {
    return VectorFaults.strike(node, isFilter);
  }

  @Override
  public boolean miscomputes(AggregationDesc call) {
    return VectorFaults.strike(call);
  }

  /** It gives up its hash table within a batch, and adds that batch's other sets to the old one. */
  @Override
  public boolean losesGroupingSets() {
    return true;
  }

  @Override
  public boolean skipsInProjection(ExprNodeDesc value) {
    return VectorFaults.isSkipped(value);
  }
}
