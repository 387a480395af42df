package io.hivebraid.engine;

import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.operator.ChunkTaker;
import io.hivebraid.runtime.operator.StepOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/**
 * Vectorizes the operators that follow a step. Hive's Vectorizer takes only whole vertices, so they
 * are shown to it as a reducer of their own. It gives 64-bit decimals to a reducer's values and not
 * to its keys, which is how each column gets the form that it has in stock Hive's plan.
 */
final class StepVectorizer {
  private static final String KEY = "KEY.";
  private static final String VALUE = "VALUE.";

  private final Vectorization vectorization;
  private final StockVectorization stock;

  StepVectorizer(Vectorization vectorization, StockVectorization stock) {
    this.vectorization = vectorization;
    this.stock = stock;
  }

  void vectorize(StepOperator operator, Step step) throws SemanticException, Declined {
    List<Operator<?>> followers = Operators.children(operator);
    followers.removeIf(ChunkTaker.class::isInstance);
    if (followers.isEmpty()) {
      return;
    }
    Schema output = operator.getConf().output();
    if (!output.types().stream().allMatch(Codec::fillsVectors)) {
      List<Operator<?>> all = new ArrayList<>();
      followers.forEach(follower -> all.addAll(Operators.tree(follower)));
      Declined.when(
          stock.modes().demand(all, true) == Modes.Demand.VECTORS,
          "a value that Braid cannot put in a vector goes to operators that have to run on vectors");
    } else if (step.operation() instanceof Sort) {
      vectorizeWhole(operator, followers.get(0));
    } else {
      vectorizeBelow(operator, followers, step.operation().lastReplaced());
    }
  }

  /** The stage's root gets the very fields that Hive's shuffle would give it. */
  private void vectorizeWhole(StepOperator step, Operator<?> root)
      throws SemanticException, Declined {
    List<String> fields = step.getConf().output().names();
    boolean needsKeyGroups = Operators.tree(root).stream().anyMatch(Operators::needsSortedRows);
    root.getParentOperators().clear();
    Operator<?> vectorized = vectorize(step, root, fields, needsKeyGroups, false);
    step.replaceChild(root, vectorized);
    vectorized.setParentOperators(new ArrayList<>(Collections.singleton(step)));
  }

  /** A projection, which is dropped again, gives the fields the names that the followers know. */
  private void vectorizeBelow(StepOperator step, List<Operator<?>> followers, Operator<?> replaced)
      throws SemanticException, Declined {
    Schema output = step.getConf().output();
    List<String> fields = new ArrayList<>();
    Map<String, ExprNodeDesc> renamed = new LinkedHashMap<>();
    for (int i = 0; i < output.size(); i++) {
      String name = output.names().get(i);
      fields.add((stock.isDecimal64(replaced, name) ? VALUE : KEY) + "_col" + i);
      renamed.put(name, Expressions.column(fields.get(i), output.types().get(i)));
    }
    Operator<?> renaming = OperatorEdits.select(step.getCompilationOpContext(), renamed);
    OperatorLinks.moveChildren(step, renaming, followers);
    OperatorLinks.moveChildren(vectorize(step, renaming, fields, false, true), step);
  }

  /** Returns the root, which is a new one if it was vectorized. */
  private Operator<?> vectorize(
      StepOperator step,
      Operator<?> root,
      List<String> fields,
      boolean needsKeyGroups,
      boolean plainDecimals)
      throws SemanticException, Declined {
    List<FieldSchema> keys = new ArrayList<>();
    List<FieldSchema> values = new ArrayList<>();
    int keyCount = (int) fields.stream().filter(field -> field.startsWith(KEY)).count();
    int[] positions = new int[fields.size()];
    for (int i = 0; i < positions.length; i++) {
      boolean isKey = fields.get(i).startsWith(KEY);
      positions[i] = isKey ? keys.size() : keyCount + values.size();
      String name = StringUtils.substringAfter(fields.get(i), ".");
      String type = step.getConf().output().types().get(i).getTypeName();
      (isKey ? keys : values).add(new FieldSchema(name, type, ""));
    }
    ReduceWork reducer = new ReduceWork("Step " + step.getConf().getNumber());
    reducer.setReducer(root);
    reducer.setKeyDesc(
        PlanUtils.getReduceKeyTableDesc(
            keys, StringUtils.repeat('+', keyCount), StringUtils.repeat('a', keyCount)));
    reducer.getTagToValueDesc().add(PlanUtils.getReduceValueTableDesc(values));
    vectorization.vectorize(reducer, plainDecimals);
    if (reducer.getVectorMode()) {
      step.getConf()
          .handOverBatches(
              reducer.getVectorizedRowBatchCtx(), positions, needsKeyGroups ? keyCount : 0);
    }
    return reducer.getReducer();
  }
}
