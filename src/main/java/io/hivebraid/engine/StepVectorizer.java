package io.hivebraid.engine;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Ranges;
import io.hivebraid.plan.VectorSafety;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.operator.HandoverOperator;
import io.hivebraid.runtime.operator.StepOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Vectorizes the operators that follow fused steps. Hive's Vectorizer takes only whole vertices, so
 * each step's followers are shown to it as a reducer of their own.
 */
final class StepVectorizer {
  private final HiveConf conf;
  private final Terminals terminals;
  private final Surgery surgery;
  private final Map<StepOperator, ReduceWork> reducers = new LinkedHashMap<>();

  StepVectorizer(HiveConf conf, Terminals terminals, Surgery surgery) {
    this.surgery = surgery;
    this.conf = conf;
    this.terminals = terminals;
  }

  void add(Fusion fusion, Operator<?> demux, Plan plan) {
    for (int i = 0; i < fusion.steps().size(); i++) {
      StepOperator step = (StepOperator) demux.getChildOperators().get(i);
      boolean ranInRows = plan.stageOf(fusion.steps().get(i).anchor()).isRowMode();
      if (!followers(step).isEmpty() && mayVectorize(step, ranInRows)) {
        spellOutRanges(step);
        reducers.put(step, reducer(step));
      }
    }
  }

  void run() throws SemanticException {
    TezTask task = new TezTask();
    task.setWork(new TezWork("steps"));
    reducers.values().forEach(task.getWork()::add);
    Vectorization.run(conf, Collections.singletonList(task));
    reducers.forEach(
        (step, reducer) -> {
          Wires.moveChildren(reducer.getReducer(), step);
          if (reducer.getVectorMode()) {
            int[] positions = IntStream.range(0, step.getConf().output().size()).toArray();
            step.getConf().handOverBatches(reducer.getVectorizedRowBatchCtx(), positions, 0);
          }
        });
  }

  private boolean mayVectorize(StepOperator step, boolean ranInRows) {
    List<TypeInfo> types = step.getConf().output().types();
    VectorSafety safety = new VectorSafety(conf);
    return !types.isEmpty()
        && types.stream().allMatch(Codec::fillsVectors)
        && Operators.tree(step).stream()
            .noneMatch(
                operator ->
                    Operators.needsSortedRows(operator)
                        || holdsGroupsPastItsCell(operator)
                        || ranInRows && !safety.isSafe(operator));
  }

  private void spellOutRanges(StepOperator step) {
    VectorSafety safety = new VectorSafety(conf);
    for (Operator<?> operator : Operators.tree(step)) {
      if (operator instanceof FilterOperator) {
        FilterDesc filter = ((FilterOperator) operator).getConf();
        surgery.set(
            filter::getPredicate,
            filter::setPredicate,
            Ranges.asComparisons(filter.getPredicate(), safety));
      }
    }
  }

  /** Only the row-mode aggregate can be made to give up its groups at the end of a cell. */
  private boolean holdsGroupsPastItsCell(Operator<?> operator) {
    return operator instanceof GroupByOperator
        && Operators.tree(operator).stream().anyMatch(terminals::handsOver);
  }

  private static List<Operator<?>> followers(StepOperator step) {
    List<Operator<?>> followers = Operators.children(step);
    followers.removeIf(HandoverOperator.class::isInstance);
    return followers;
  }

  /** A reducer that receives the step's columns as its key, and renames them for the followers. */
  private ReduceWork reducer(StepOperator step) {
    Schema output = step.getConf().output();
    List<FieldSchema> fields = new ArrayList<>();
    List<ExprNodeDesc> keys = new ArrayList<>();
    for (String name : Wires.columnNames(output.size())) {
      TypeInfo type = output.types().get(keys.size());
      fields.add(new FieldSchema(name, type.getTypeName(), ""));
      keys.add(Expressions.column("KEY." + name, type));
    }
    Operator<?> renaming = Wires.select(step.getCompilationOpContext(), keys, output.names());
    Wires.moveChildren(step, renaming, followers(step));
    ReduceWork reducer = new ReduceWork("Step " + reducers.size());
    reducer.setReducer(renaming);
    reducer.setKeyDesc(
        PlanUtils.getReduceKeyTableDesc(
            fields, StringUtils.repeat('+', keys.size()), StringUtils.repeat('a', keys.size())));
    reducer.getTagToValueDesc().add(PlanUtils.getReduceValueTableDesc(new ArrayList<>()));
    return reducer;
  }
}
