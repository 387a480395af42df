package io.hivebraid.transform;

import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.sample.KeyCounts;
import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.TwoRounds;
import io.hivebraid.plan.Declined;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Runs an aggregate in two rounds if a partial aggregate cannot keep one group from its reducer.
 */
final class SplitHotGroups implements Transform {
  /** A group with this part of a reducer's fair share is worth a second shuffle of few rows. */
  private static final double WARM = 0.5;

  private static final double FEW_ROWS = 0.1;

  /** One with this much is worth a second shuffle of any size. */
  private static final double BURNING = 2;

  private final PlanningContext context;

  SplitHotGroups(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    PhysicalPlan result = plan;
    for (Fusion fusion : plan.fusions()) {
      Step step = fusion.steps().get(0);
      if (step.operation() instanceof Aggregate
          && context.mayBeSkewed(fusion)
          && !((Aggregate) step.operation()).reducer().isPartial()) {
        result = split(result, fusion, step);
      }
    }
    return result;
  }

  private PhysicalPlan split(PhysicalPlan plan, Fusion fusion, Step step) {
    Parallelism size = context.costs.size(fusion);
    StepInput input =
        Collections.max(
            step.inputs(),
            Comparator.comparingDouble(in -> context.costs.estimator().output(in.source()).rows()));
    List<ExprNodeDesc> key = input.columns(input.hashed(step.partitioning()));
    RowsEstimate rows = context.costs.estimator().output(input.source(), key);
    double share = context.costs.sampler().counts(input.source(), key).topShare();
    if (share * size.planned < WARM || share * rows.rows() < context.settings.hotRows()) {
      return context.hasHotGroup(input, fusion)
          ? plan.with(context.skewFinding(fusion, "a hot group is combined before the shuffle"))
          : plan;
    }
    Finding finding =
        context.skewFinding(
            fusion,
            String.format(
                Locale.ROOT, "the largest group has about %.0f%% of the rows", 100 * share));
    try {
      // Statistics may be missing, but if the largest groups have all the rows there are no others.
      KeyCounts counts = context.costs.sampler().counts(input.source(), key);
      double rare = 1 - Arrays.stream(counts.shares(counts.keys(0))).sum();
      TwoRounds rounds =
          new TwoRounds(
              (Aggregate) step.operation(),
              context.stock.modes(),
              Math.min(rows.distinct(rows.names()), counts.keys(0).size() + rare * rows.rows())
                  / rows.rows());
      if (rounds.remainder(size.cells) > FEW_ROWS
          && share * size.planned < BURNING
          && !context.settings.ignoresCost()) {
        return plan;
      }
      int[] keys = IntStream.range(0, rounds.inputs().get(0).keyCount()).toArray();
      Step split = step.with(rounds).with(Partitioning.onKeys(keys));
      Fusion made = new Fusion(Collections.singletonList(split.with(EnforceOrder.required(split))));
      PhysicalPlan result = plan.with(made);
      return (rounds.hasFinerKey() ? result : new SpreadHotKeys(context).spread(result, made))
          .with(finding);
    } catch (Declined reason) {
      return plan.with(finding.declined(reason));
    }
  }
}
