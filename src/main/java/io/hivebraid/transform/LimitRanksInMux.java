package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Window;

/** Has each sender drop the rows that its own already put beyond a window's rank limit. */
final class LimitRanksInMux implements Transform {
  private final PlanningContext context;

  LimitRanksInMux(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withMuxInputs(this::limit);
  }

  private MuxInput limit(MuxInput input, Fusion fusion) {
    Operation reader = fusion.stepOf(input.readers().get(0).shuffle().to()).operation();
    return context.settings.isOn(Settings.CELL_TOP_N)
            && input.readers().size() == 1
            && reader instanceof Window
            && reader.rankLimit() != null
            && reader.rankLimit().allowsLeaders()
        ? input.rankedBy((Window) reader)
        : input;
  }
}
