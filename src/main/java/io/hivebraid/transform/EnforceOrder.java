package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.collections.CollectionUtils;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;

/**
 * Cells lose the order in which Hive's shuffle delivers rows. Where something relies on that order,
 * the step sorts each cell's output, or if that would not do, the stage goes back to Hive.
 *
 * <p>What cells do keep is the order in which each task sent a key's rows, which is all that an
 * aggregate such as {@code collect_list} gets from a SORT BY in an earlier stage.
 */
final class EnforceOrder implements Transform {
  private static final String SEEN = "an aggregate such as collect_list relies on its order";

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    PhysicalPlan result = plan;
    for (Fusion fusion : plan.fusions()) {
      try {
        List<Step> steps = new ArrayList<>();
        for (Step step : fusion.steps()) {
          if (!fusion.isGrid()) {
            requireOrderWithinCells(step, plan.stock());
          }
          steps.add(step.with(required(step)));
        }
        result = result.with(new Fusion(steps));
      } catch (Declined reason) {
        result = result.keeping(fusion.stages(), reason);
      }
    }
    return result;
  }

  private static void requireOrderWithinCells(Step step, Plan stock) throws Declined {
    Stage stage = step.stage();
    // Hive drops a subquery's SORT BY. One reducer may still give that order, by its own keys.
    Declined.when(stock.asksForOrder() && stage.tasks() <= 1 && showsOrder(step), SEEN);
    for (Shuffle input : stage.inputs()) {
      if (input.hasFields()) {
        Declined.when(
            stock.mayStandForSort(input)
                && stage.operators().stream().anyMatch(FileSinkOperator.class::isInstance),
            "its shuffle also gives the order of an ORDER BY or SORT BY");
        boolean sortsWithinGroups =
            step.operation() instanceof Aggregate
                && Descs.keyCols(input.desc()).size()
                    > ((Aggregate) step.operation()).groupKeys().length;
        Declined.when(sortsWithinGroups && Aggregations.seesOrder(stage.root()), SEEN);
      }
    }
  }

  /** The order that a step has to give its output. */
  static Ordering required(Step step) throws Declined {
    Operation operation = step.operation();
    if (operation instanceof Sort) {
      return ((Sort) operation).reducer().onlyRelays() ? Ordering.NONE : operation.stockOrdering();
    }
    if (step.followers().stream().anyMatch(Operators::needsSortedRows)
        || showsOrder(step) && operation.lastReplaced() instanceof GroupByOperator) {
      return operation.stockOrdering();
    }
    return dealsByArrival(step) ? Ordering.total(operation.output().size()) : Ordering.NONE;
  }

  private static boolean showsOrder(Step step) {
    return step.followers().stream().anyMatch(Aggregations::seesOrder)
        || step.stage().outputs().stream().anyMatch(EnforceOrder::showsOrder);
  }

  /** A shuffle without sort keys, as for DISTRIBUTE BY, passes each sender's order on. */
  private static boolean showsOrder(Shuffle shuffle) {
    Stage next = shuffle.to();
    return Aggregations.seesOrder(next.root())
        || shuffle.hasFields()
            && Descs.keyCols(shuffle.desc()).isEmpty()
            && next.root() instanceof SelectOperator
            && next.outputs().stream().anyMatch(EnforceOrder::showsOrder);
  }

  /**
   * Hive deals rows to the reducers of a shuffle without a key in the order in which they come, so
   * a retried task has to repeat its order. A scan does. An earlier reducer need not.
   */
  private static boolean dealsByArrival(Step step) {
    return step.inputs().stream().anyMatch(input -> !input.shuffle().from().isScan())
        && step.stage().outputs().stream()
            .anyMatch(
                out ->
                    out.hasFields()
                        && out.to().tasks() != 1
                        && CollectionUtils.isEmpty(Descs.partitionCols(out.desc())));
  }
}
