package io.hivebraid.transform;

import io.hivebraid.physical.Join;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Has an inner join test the filter that follows it, so that a pair that fails is never a row. */
final class PushFilterIntoJoin implements Transform {
  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withSteps(step -> push(step, plan.stock().modes()));
  }

  private static Step push(Step step, Modes modes) {
    Operator<?> next = Operators.onlyChild(step.stage().root());
    if (!(step.operation() instanceof Join) || !(next instanceof FilterOperator)) {
      return step;
    }
    Join join = (Join) step.operation();
    FilterOperator filter = (FilterOperator) next;
    try {
      return join.reducer().isInner() && canTest(filter, modes)
          ? step.with(join.with(filter))
          : step;
    } catch (Declined staysAFilter) {
      return step;
    }
  }

  /** A join gives a condition its row-mode value. */
  private static boolean canTest(FilterOperator filter, Modes modes) {
    ExprNodeDesc predicate = filter.getConf().getPredicate();
    return predicate.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo)
        && !Expressions.columnsAsList(predicate).isEmpty()
        && Expressions.nodes(predicate).noneMatch(ExprNodeDynamicValueDesc.class::isInstance)
        && (!modes.isVectorized(filter) || modes.isNeutral(filter));
  }
}
