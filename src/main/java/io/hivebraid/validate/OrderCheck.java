package io.hivebraid.validate;

import com.google.common.collect.Lists;
import io.hivebraid.compat.Descs;
import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.Window;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Checks that what follows a step gets its rows in the order that it relies on. */
final class OrderCheck {
  private OrderCheck() {}

  static void check(Step step, Plan plan) {
    Stage stage = step.stage();
    boolean isGrid = step.partitioning().grid() != null;
    Validator.require(
        isGrid
            || stage.operators().stream().noneMatch(FileSinkOperator.class::isInstance)
            || stage.inputs().stream().noneMatch(in -> in.hasFields() && plan.mayStandForSort(in)),
        stage + " has to write its rows in order");
    if (step.operation() instanceof Window) {
      Validator.require(
          sortsAsHiveDoes((Window) step.operation()), stage + " has to sort its rows");
    }
    if (step.followers().stream().anyMatch(Operators::needsSortedRows)) {
      Validator.require(
          !(stage.root() instanceof CommonJoinOperator)
              && step.ordering().satisfies(shuffleOrder(step)),
          stage + " has to sort its rows");
    }
  }

  private static boolean sortsAsHiveDoes(Window window) {
    for (StepInput input : window.inputs()) {
      ReduceSinkDesc shuffle = input.shuffle().desc();
      int[] columns = window.inputOrdering().columns();
      List<ExprNodeDesc> sorted = input.columns(columns);
      if (!ExprNodeDescUtils.isSame(
              sorted, Lists.transform(Descs.keyCols(shuffle), Expressions::copy))
          || !window.inputOrdering().satisfies(Ordering.of(shuffle, columns))) {
        return false;
      }
    }
    return true;
  }

  /** The keys of Hive's shuffle, as far as they are columns of the step's output. */
  private static Ordering shuffleOrder(Step step) {
    Shuffle shuffle = step.stage().inputs().get(0);
    List<String> output = step.operation().output().names();
    if (step.stage().root() instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) step.stage().root()).getConf();
      output =
          Descs.keys(group).stream()
              .limit(output.size() - Descs.aggregators(group).size())
              .map(ExprNodeDesc::getExprString)
              .collect(Collectors.toList());
    }
    int[] columns =
        shuffle.fields().keySet().stream()
            .filter(field -> field.startsWith("KEY."))
            .mapToInt(output::indexOf)
            .toArray();
    int missing = ArrayUtils.indexOf(columns, -1);
    return Ordering.of(shuffle.desc(), missing < 0 ? columns : Arrays.copyOf(columns, missing));
  }
}
