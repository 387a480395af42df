package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections.CollectionUtils;
import org.apache.hadoop.hive.ql.exec.CommonMergeJoinOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;

/** Knows what a task computes alike when it is run again, apart from the order of its rows. */
public final class Determinism {
  private static final List<Class<?>> EXACT_OPERATORS =
      Arrays.asList(
          FilterOperator.class,
          SelectOperator.class,
          ForwardOperator.class,
          CommonMergeJoinOperator.class,
          MapJoinOperator.class,
          LateralViewForwardOperator.class,
          LateralViewJoinOperator.class);

  private static final List<String> EXACT_FUNCTIONS =
      Arrays.asList("GenericUDAFCount", "GenericUDAFSum", "GenericUDAFMin", "GenericUDAFMax");

  private final Plan plan;
  private final Map<Operator<?>, Boolean> known = new IdentityHashMap<>();

  public Determinism(Plan plan) {
    this.plan = plan;
  }

  /** Whether each task gets the same rows out of an operator, each as often. */
  public boolean repeatsRows(Operator<?> operator) {
    if (!known.containsKey(operator)) {
      // A hash table is flushed when the heap is full, so its rows repeat only once merged.
      known.put(operator, !Operators.isPartialAggregate(operator) && computesAlike(operator));
    }
    return known.get(operator);
  }

  /** Whether a value on an operator's output is stored or is a key, whatever else may vary. */
  public boolean repeatsValue(ExprNodeDesc value, Operator<?> operator) {
    Stage stage = plan.stageOf(operator);
    return stage.isScan()
        ? Lineage.trace(value, operator, stage.root()) != null
        : stage.isPartitionedOn(value, operator);
  }

  private boolean computesAlike(Operator<?> operator) {
    if (operator instanceof TableScanOperator) {
      return Operators.readsTable(operator)
          && ((TableScanOperator) operator).getConf().getRowLimit() < 0;
    }
    Stage stage = plan.stageOf(operator);
    return stage != null
        && isExact(operator)
        && hasRepeatableExpressions(operator)
        && plan.sideEdges().stream()
            .filter(edge -> edge.target() == operator)
            .allMatch(edge -> sendsAlike(Operators.parent(edge.source()), edge.source()))
        && (stage.root() == operator
            ? stage.inputs().stream().allMatch(this::deliversAlike)
            : Operators.parents(operator).stream().allMatch(this::repeatsRows));
  }

  private boolean deliversAlike(Shuffle input) {
    boolean isDealt =
        input.hasFields()
            && CollectionUtils.isEmpty(Descs.partitionCols(input.desc()))
            && input.to().tasks() != 1;
    return !isDealt && sendsAlike(input.source(), input.sink());
  }

  /** What follows a partial aggregate merges its rows, or asks only whether there are any. */
  private boolean sendsAlike(Operator<?> source, Operator<?> sink) {
    return source != null
        && (Operators.isPartialAggregate(source) ? computesAlike(source) : repeatsRows(source))
        && hasRepeatableExpressions(sink)
        && !(sink instanceof ReduceSinkOperator
            && ((ReduceSinkOperator) sink).getConf().getTopN() >= 0);
  }

  private static boolean hasRepeatableExpressions(Operator<?> operator) {
    List<ExprNodeDesc> values = Operators.expressions(operator);
    if (operator.getConf() instanceof JoinDesc) {
      JoinDesc join = (JoinDesc) operator.getConf();
      join.getFilters().values().forEach(values::addAll);
      Optional.ofNullable(join.getResidualFilterExprs()).ifPresent(values::addAll);
    }
    return values.stream().allMatch(Expressions::isRepeatable);
  }

  private static boolean isExact(Operator<?> operator) {
    if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      return Expressions.types(Operators.expressions(operator)).stream()
              .noneMatch(Expressions::hasFloatingPoint)
          && Descs.aggregators(group).stream()
              .map(call -> call.getGenericUDAFEvaluator().getClass().getEnclosingClass())
              .allMatch(function -> EXACT_FUNCTIONS.contains(SafeCalls.builtInName(function)));
    }
    return EXACT_OPERATORS.contains(operator.getClass())
        || operator instanceof UDTFOperator
            && Expressions.isBuiltIn(
                ((UDTFOperator) operator).getConf().getGenericUDTF().getClass());
  }
}
