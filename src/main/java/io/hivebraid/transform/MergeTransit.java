package io.hivebraid.transform;

import io.hivebraid.physical.PhysicalPlan;

/** Runs steps that shuffle the same rows on the same key behind one shuffle. */
final class MergeTransit implements Transform {
  private final PlanningContext context;

  MergeTransit(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    Merger merger = new Merger(context);
    PhysicalPlan merged = merger.mergeAll(plan, context.correlations.transits());
    // A merge may have brought the two ends of a declined job-flow correlation together.
    for (Correlation flow : context.correlations.jobFlows()) {
      if (Merger.isUsed(flow, merged) && !Merger.isUsed(flow, plan)) {
        merged = merger.report(merged, flow, null);
      }
    }
    return merged;
  }
}
