package io.hivebraid.transform;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.PhysicalPlan;

/**
 * Moves a partial aggregate that has stayed into the Mux below it. There it works on columns, and
 * sees at run time whether it shrinks the rows, for each grouping set by itself.
 */
final class AggregateInMux implements Transform {
  private final PlanningContext context;

  AggregateInMux(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withMuxInputs(this::move);
  }

  private MuxInput move(MuxInput input, Fusion fusion) {
    return PartialAggregate.of(input, fusion, context.stock, context.settings)
        .map(input::with)
        .orElse(input);
  }
}
