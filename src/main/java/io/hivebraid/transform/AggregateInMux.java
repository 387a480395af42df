package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;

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
    StepInput reader = input.readers().get(0);
    if (!context.settings.isOn(Settings.CELL_AGGREGATE)
        || fusion.isGrid()
        || fusion.twoRounds() != null
        || input.readers().size() > 1
        || !DropPartialAggregates.canBypass(reader, fusion, context.stock)) {
      return input;
    }
    try {
      return input.with(new PartialAggregate(reader, context.stock.modes()));
    } catch (Declined needsHive) {
      return input;
    }
  }
}
