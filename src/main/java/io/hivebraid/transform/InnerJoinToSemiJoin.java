package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;

/**
 * Runs an inner join as a semi join, which stops at a row's first match, if only one side is output
 * and what follows ignores duplicates.
 */
final class InnerJoinToSemiJoin implements Transform {
  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withSteps(step -> step.operation() instanceof Join ? convert(step) : step);
  }

  private static Step convert(Step step) {
    Join join = (Join) step.operation();
    if (!join.reducer().isInner() || !childrenIgnoreDuplicates(join.lastReplaced())) {
      return step;
    }
    int[] output = join.columns().positions(join.columns().outputNames());
    int right = join.columns().offset(join.reducer().ports() - 1);
    if (Arrays.stream(output).allMatch(column -> column < right)) {
      return step.with(join.with(Join.SemiSide.LEFT));
    }
    return Arrays.stream(output).allMatch(column -> column >= right)
        ? step.with(join.with(Join.SemiSide.RIGHT))
        : step;
  }

  private static boolean childrenIgnoreDuplicates(Operator<?> parent) {
    List<Operator<?>> children = Operators.children(parent);
    return !children.isEmpty()
        && children.stream().allMatch(InnerJoinToSemiJoin::ignoresDuplicates);
  }

  private static boolean ignoresDuplicates(Operator<?> operator) {
    if (!Operators.expressions(operator).stream().allMatch(Expressions::isRepeatable)) {
      return false;
    } else if (operator instanceof GroupByOperator) {
      return Descs.aggregators(((GroupByOperator) operator).getConf()).stream()
          .allMatch(InnerJoinToSemiJoin::isMinOrMax);
    }
    return (operator instanceof SelectOperator || operator instanceof FilterOperator)
        && childrenIgnoreDuplicates(operator);
  }

  private static boolean isMinOrMax(AggregationDesc call) {
    Class<?> evaluator = call.getGenericUDAFEvaluator().getClass();
    return evaluator == GenericUDAFMin.GenericUDAFMinEvaluator.class
        || evaluator == GenericUDAFMax.GenericUDAFMaxEvaluator.class;
  }
}
