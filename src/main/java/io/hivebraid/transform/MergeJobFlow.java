package io.hivebraid.transform;

import io.hivebraid.physical.PhysicalPlan;

/** Runs a step in the reducer of the step before it, if the rows are already on its key. */
final class MergeJobFlow implements Transform {
  private final PlanningContext context;

  MergeJobFlow(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return new Merger(context).mergeAll(plan, context.correlations.jobFlows());
  }
}
