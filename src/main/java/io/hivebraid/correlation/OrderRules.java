package io.hivebraid.correlation;

import io.hivebraid.plan.AggregateStep;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Step;
import io.hivebraid.plan.Unsupported;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * Cells lose the order in which Hive's shuffle delivers rows. This says where something relies on
 * that order, and whether a step can provide it by sorting its own cell.
 *
 * <p>What cells do keep is the order in which each task sent a key's rows, which is all that an
 * aggregate such as {@code collect_list} gets from a SORT BY in an earlier stage.
 */
final class OrderRules {
  private OrderRules() {}

  static void check(Step step, Plan plan) throws Unsupported {
    Stage stage = step.stage();
    Unsupported.when(
        step instanceof JoinStep && hasSortedFollower(stage),
        "a later step relies on the join's sort order");
    for (Shuffle input : stage.inputs()) {
      if (input.isLocal()) {
        continue;
      }
      Unsupported.when(
          plan.mayStandForSort(input)
              && stage.operators().stream().anyMatch(FileSinkOperator.class::isInstance),
          "its shuffle also gives the order of an ORDER BY or SORT BY");
      boolean sortsWithinGroups =
          step instanceof AggregateStep
              && input.desc().getKeyCols().size() > ((AggregateStep) step).desc().getKeys().size();
      Unsupported.when(
          sortsWithinGroups && Aggregations.seesOrder(stage.root()),
          "an aggregate such as collect_list relies on its order");
    }
  }

  /** Whether an aggregate has to output each cell's groups in the order of their keys. */
  static boolean needsSortedOutput(Stage stage) {
    return hasSortedFollower(stage)
        || followers(stage).anyMatch(Aggregations::seesOrder)
        || stage.outputs().stream().anyMatch(output -> Aggregations.seesOrder(output.to().root()));
  }

  private static boolean hasSortedFollower(Stage stage) {
    return followers(stage).anyMatch(Operators::needsSortedRows);
  }

  private static Stream<Operator<?>> followers(Stage stage) {
    return stage.operators().stream().skip(1);
  }
}
