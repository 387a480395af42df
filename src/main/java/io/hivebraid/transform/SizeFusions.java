package io.hivebraid.transform;

import io.hivebraid.physical.PhysicalPlan;

/** Gives each fusion its reducers and cells. */
final class SizeFusions implements Transform {
  private final PlanningContext context;

  SizeFusions(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withFusions(fusion -> fusion.with(context.costs.size(fusion)));
  }
}
