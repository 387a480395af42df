package io.hivebraid.transform;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Sort;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.step.RankLimit;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.PTFQueryInputDef;
import org.apache.hadoop.hive.ql.plan.ptf.PartitionedTableFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFDenseRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRowNumber;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;

/** Gives a window that only ranks, for a filter that wants the first few, just the leading rows. */
final class LimitRanks implements Transform {
  private static final List<Class<?>> RANKINGS =
      Arrays.asList(
          GenericUDAFRowNumber.GenericUDAFRowNumberEvaluator.class,
          GenericUDAFRank.GenericUDAFRankEvaluator.class,
          GenericUDAFDenseRank.GenericUDAFDenseRankEvaluator.class);

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withSteps(
        step -> {
          RankLimit limit =
              step.operation() instanceof Sort
                  ? limit(step.stage(), step.operation().output().names())
                  : null;
          return limit == null ? step : step.with(((Sort) step.operation()).with(limit));
        });
  }

  /** The limit on the rows that a stage receives as the given fields; null if there is none. */
  private static RankLimit limit(Stage stage, List<String> fields) {
    Operator<?> window = Operators.onlyChild(stage.root());
    if (!(stage.root() instanceof SelectOperator)
        || !(window instanceof PTFOperator)
        || !(Operators.onlyChild(window) instanceof FilterOperator)
        || !onlyRanks(((PTFOperator) window).getConf().getFuncDef())) {
      return null;
    }
    WindowTableFunctionDef def =
        (WindowTableFunctionDef) ((PTFOperator) window).getConf().getFuncDef();
    ExprNodeDesc predicate =
        ((FilterOperator) Operators.onlyChild(window)).getConf().getPredicate();
    OptionalInt last =
        ExprNodeDescUtils.split(predicate).stream()
            .filter(condition -> boundsRank(condition, def))
            .mapToInt(LimitRanks::lastRank)
            .min();
    int[] partition = positions(def.getPartition().getExpressions(), stage, fields);
    int[] order = positions(def.getOrder().getExpressions(), stage, fields);
    return last.isPresent() && partition != null && order != null
        ? new RankLimit(partition, order, last.getAsInt())
        : null;
  }

  private static boolean onlyRanks(PartitionedTableFunctionDef def) {
    return def instanceof WindowTableFunctionDef
        && def.getInput() instanceof PTFQueryInputDef
        && def.getPartition() != null
        && def.getOrder() != null
        && ((WindowTableFunctionDef) def)
            .getWindowFunctions().stream()
                .allMatch(function -> RANKINGS.contains(function.getWFnEval().getClass()));
  }

  private static boolean boundsRank(ExprNodeDesc condition, WindowTableFunctionDef def) {
    if (!Expressions.calls(condition, GenericUDFOPLessThan.class)
        && !Expressions.calls(condition, GenericUDFOPEqualOrLessThan.class)
        && !Expressions.calls(condition, GenericUDFOPEqual.class)) {
      return false;
    }
    ExprNodeDesc rank = condition.getChildren().get(0);
    ExprNodeDesc bound = condition.getChildren().get(1);
    return rank instanceof ExprNodeColumnDesc
        && def.getWindowFunctions().stream()
            .anyMatch(
                function -> ((ExprNodeColumnDesc) rank).getColumn().equals(function.getAlias()))
        && bound instanceof ExprNodeConstantDesc
        && ((ExprNodeConstantDesc) bound).getValue() instanceof Integer;
  }

  private static int lastRank(ExprNodeDesc condition) {
    int bound = (Integer) ((ExprNodeConstantDesc) condition.getChildren().get(1)).getValue();
    return Expressions.calls(condition, GenericUDFOPLessThan.class) && bound > 0
        ? bound - 1
        : bound;
  }

  /** Null unless each is a sort key whose values are equal to a window just when they are alike. */
  private static int[] positions(
      List<? extends PTFExpressionDef> values, Stage stage, List<String> fields) {
    int[] positions = new int[values.size()];
    for (int i = 0; i < positions.length; i++) {
      ExprNodeDesc field = Lineage.through(values.get(i).getExprNode(), stage.root());
      if (!(field instanceof ExprNodeColumnDesc)
          || !Codec.isPlain(field.getTypeInfo())
          || Expressions.hasFloatingPoint(field.getTypeInfo())) {
        return null;
      }
      positions[i] = fields.indexOf(((ExprNodeColumnDesc) field).getColumn());
    }
    return Arrays.stream(positions)
            .allMatch(position -> position >= 0 && fields.get(position).startsWith("KEY."))
        ? positions
        : null;
  }
}
