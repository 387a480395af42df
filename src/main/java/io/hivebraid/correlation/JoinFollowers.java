package io.hivebraid.correlation;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.VectorSafety;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** What a fused inner join can learn from, or do for, the operators that follow it. */
final class JoinFollowers {
  private final Operator<?> join;
  private final FilterOperator filter;

  JoinFollowers(JoinStep step, VectorSafety safety) {
    join = step.stage().root();
    Operator<?> only = Operators.onlyChild(join);
    boolean takesFilter =
        step.isInner()
            && only instanceof FilterOperator
            && canTest(((FilterOperator) only).getConf().getPredicate(), step.stage(), safety);
    filter = takesFilter ? (FilterOperator) only : null;
  }

  /** A join tests what is not safe to vectorize row by row, so stock Hive must have done so too. */
  private static boolean canTest(ExprNodeDesc predicate, Stage stage, VectorSafety safety) {
    return predicate.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo)
        && !Expressions.columns(Collections.singleton(predicate)).isEmpty()
        && Expressions.nodes(predicate).noneMatch(ExprNodeDynamicValueDesc.class::isInstance)
        && Expressions.isRepeatable(predicate)
        && (stage.isRowMode() || safety.isSafe(predicate));
  }

  /**
   * The condition of the filter that the join takes over, if any. Pairs that fail it then never
   * become rows.
   */
  List<ExprNodeDesc> conditions() {
    return filter == null
        ? Collections.emptyList()
        : Collections.singletonList(filter.getConf().getPredicate());
  }

  /** The last operator that the step stands for: the join or that filter. */
  Operator<?> last() {
    return filter == null ? join : filter;
  }

  /** Whether the result is the same however many times a row is output. */
  boolean ignoreDuplicates() {
    return ignoreDuplicates(last());
  }

  private static boolean ignoreDuplicates(Operator<?> parent) {
    List<Operator<?>> children = Operators.children(parent);
    return !children.isEmpty() && children.stream().allMatch(JoinFollowers::ignoresDuplicates);
  }

  private static boolean ignoresDuplicates(Operator<?> operator) {
    if (!Operators.expressions(operator).stream().allMatch(Expressions::isRepeatable)) {
      return false;
    } else if (operator instanceof GroupByOperator) {
      return ((GroupByOperator) operator)
          .getConf().getAggregators().stream().allMatch(JoinFollowers::isExtreme);
    }
    return (operator instanceof SelectOperator || operator instanceof FilterOperator)
        && ignoreDuplicates(operator);
  }

  private static boolean isExtreme(AggregationDesc call) {
    Class<?> evaluator = call.getGenericUDAFEvaluator().getClass();
    return evaluator == GenericUDAFMin.GenericUDAFMinEvaluator.class
        || evaluator == GenericUDAFMax.GenericUDAFMaxEvaluator.class;
  }
}
