package io.hivebraid.transform;

import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.BroadcastSplit;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Job-flow correlation through a broadcast. Where a reducer broadcasts its rows to a map join on
 * the key that it is partitioned on, the join can run in its cells instead. That may coarsen the
 * key of the join's own reducer, or shuffle a table that was only probed, so both plans are made.
 */
final class FuseAcrossBroadcasts implements Transform {
  private final PlanningContext context;
  private final Function<PlanningContext, PhysicalPlan> otherRules;

  FuseAcrossBroadcasts(
      PlanningContext context, Function<PlanningContext, PhysicalPlan> otherRules) {
    this.context = context;
    this.otherRules = otherRules;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    Optional<Plan> split = BroadcastSplit.of(plan.stock());
    if (!split.isPresent()) {
      return plan;
    }
    PlanningContext splitContext =
        new PlanningContext(split.get(), context.settings, context.costs);
    PhysicalPlan fused = otherRules.apply(splitContext);
    List<Correlation> flows = new ArrayList<>(splitContext.correlations.jobFlows());
    flows.removeIf(flow -> !flow.shuffle.isBroadcast());
    try {
      requireFused(flows, fused);
      if (!context.settings.ignoresCost() && saving(fused) <= saving(plan)) {
        throw new Declined("the broadcast is cheaper", CostModel.FORCE, null);
      }
      return fused;
    } catch (Declined reason) {
      PhysicalPlan result = plan;
      for (Correlation flow : flows) {
        result = result.with(flow.finding(splitContext.names).declined(reason));
      }
      return result;
    }
  }

  private static void requireFused(List<Correlation> flows, PhysicalPlan plan) throws Declined {
    for (Correlation flow : flows) {
      if (flows.stream().noneMatch(each -> each.other == flow.other && Merger.isUsed(each, plan))) {
        throw plan.findings().stream()
            .filter(finding -> finding.stages().equals(Arrays.asList(flow.one, flow.other)))
            .map(Finding::declined)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(new Declined("the map join cannot run in the reducer that feeds it"));
      }
    }
  }

  private double saving(PhysicalPlan plan) {
    return context.costs.of(plan.stock()).judge(plan).stream().mapToDouble(Verdict::saving).sum();
  }
}
