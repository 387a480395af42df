package io.hivebraid.transform;

import io.hivebraid.physical.FollowerEdits;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.VectorSafety;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Spells out {@code x BETWEEN low AND high} where a bound is not a constant, as in a range join.
 * Hive has vectorized comparisons of two columns, but runs such a BETWEEN row by row.
 */
final class SpellOutRanges implements Transform {
  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    VectorSafety safety = plan.stock().modes().anywhere();
    return plan.withSteps(step -> spellOut(step, predicate -> asComparisons(predicate, safety)));
  }

  private static Step spellOut(Step step, UnaryOperator<ExprNodeDesc> spell) {
    FollowerEdits edits = step.edits();
    for (Operator<?> follower : step.followers()) {
      edits = follower instanceof FilterOperator ? edits.rewriting(follower, spell) : edits;
    }
    return step.with(edits).with(step.operation().withConditions(spell));
  }

  /** A predicate that is true for the same rows. It may be false where this one is NULL. */
  private static ExprNodeDesc asComparisons(ExprNodeDesc predicate, VectorSafety safety) {
    List<ExprNodeDesc> conjuncts = ExprNodeDescUtils.split(predicate);
    List<ExprNodeDesc> spelled = new ArrayList<>();
    for (ExprNodeDesc conjunct : conjuncts) {
      if (isRangeOfColumn(conjunct) && safety.isSafeFilter(conjunct)) {
        spelled.add(comparison(new GenericUDFOPEqualOrGreaterThan(), conjunct, 2));
        spelled.add(comparison(new GenericUDFOPEqualOrLessThan(), conjunct, 3));
      } else {
        spelled.add(conjunct);
      }
    }
    return spelled.size() == conjuncts.size() ? predicate : Expressions.and(spelled);
  }

  /** The arguments of BETWEEN are whether it is negated, the value and the two bounds. */
  private static boolean isRangeOfColumn(ExprNodeDesc condition) {
    List<ExprNodeDesc> arguments = condition.getChildren();
    return Expressions.calls(condition, GenericUDFBetween.class)
        && arguments.get(0) instanceof ExprNodeConstantDesc
        && Boolean.FALSE.equals(((ExprNodeConstantDesc) arguments.get(0)).getValue())
        && arguments.get(1) instanceof ExprNodeColumnDesc
        && !Expressions.columns(arguments.subList(2, 4)).isEmpty();
  }

  private static ExprNodeDesc comparison(GenericUDF operator, ExprNodeDesc range, int bound) {
    List<ExprNodeDesc> sides = new ArrayList<>();
    sides.add(Expressions.copy(range.getChildren().get(1)));
    sides.add(Expressions.copy(range.getChildren().get(bound)));
    return new ExprNodeGenericFuncDesc(TypeInfoFactory.booleanTypeInfo, operator, sides);
  }
}
