package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.TopRowsOfScan;
import io.hivebraid.plan.Shuffle;
import java.util.Collections;

/** For an ORDER BY with a LIMIT after a vectorized scan, has each task send only its leaders. */
final class KeepTopRowsOfScans implements Transform {
  private final PlanningContext context;

  KeepTopRowsOfScans(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    if (!context.settings.isOn(Settings.CELL_TOP_N)
        || !context.settings.isOn(Settings.CELL_SHUFFLE)) {
      return plan;
    }
    PhysicalPlan result = plan;
    for (Shuffle shuffle : plan.stock().shuffles()) {
      TopRowsOfScan top = TopRowsOfScan.of(shuffle).orElse(null);
      if (top != null
          && plan.stock().modes().isPlainSink(shuffle.sink())
          && !plan.isFused(shuffle.to())
          && (context.settings.ignoresCost() || context.costs.judge(top).isClearlyCheaper())) {
        result =
            result
                .with(top)
                .with(
                    new Finding(
                        Finding.Kind.TOP_ROWS,
                        context.names.of(shuffle.from()),
                        null,
                        Collections.singletonList(shuffle.from())));
      }
    }
    return result;
  }
}
