package io.hivebraid.transform;

import com.google.common.collect.Lists;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;

/** Hands back to Hive each fusion that is not wanted, does not pay, or could not run. */
final class KeepHiveWhereCheaper implements Transform {
  private final PlanningContext context;

  KeepHiveWhereCheaper(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    PhysicalPlan result = plan;
    // The search for grids has already compared them with Hive's joins, as a whole.
    PhysicalPlan accepted = plan.only(Fusion::isGrid);
    // Receivers first, since a fusion may be able to run only if its receiver is on cells too.
    for (Fusion fusion : Lists.reverse(plan.only(each -> !each.isGrid()).fusions())) {
      try {
        context.requireWanted(fusion);
        if (!context.settings.ignoresCost()) {
          context.costs.judge(fusion).requireCheaper();
        }
        new Feasibility(context).check(accepted.with(fusion));
        accepted = accepted.with(fusion);
      } catch (Declined reason) {
        result = result.keeping(fusion.stages(), reason);
      }
    }
    for (Fusion fusion : result.only(each -> !context.isCorrelated(each)).fusions()) {
      result =
          result.with(
              new Finding(
                  Finding.Kind.CELL_SHUFFLE,
                  context.names.of(fusion.stages().get(0)),
                  fusion.inputs().get(0).keyText(context.names),
                  fusion.stages()));
    }
    return result;
  }
}
