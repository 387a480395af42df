package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Has the vectorized map joins probe Braid's table, wherever they run. */
final class ProbeBroadcasts implements Transform {
  private final PlanningContext context;

  ProbeBroadcasts(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    if (!context.settings.isOn(Settings.CELL_BROADCAST)
        || !context.settings.isOn(Settings.CELL_SHUFFLE)) {
      return plan;
    }
    List<Operator<?>> joins =
        plan.stock().sideEdges().stream()
            .filter(edge -> edge.kind() == SideEdge.Kind.BROADCAST)
            .<Operator<?>>map(SideEdge::target)
            .filter(plan.stock().modes()::isProbeable)
            .distinct()
            .collect(Collectors.toList());
    // A plan that is rewritten anyway may have such joins where Hive's ran row by row.
    if (plan.isStock()
        && (joins.isEmpty()
            || !context.settings.ignoresCost()
                && !context.costs.judgeProbes(joins).isClearlyCheaper())) {
      return plan;
    }
    PhysicalPlan result = plan.probing(joins);
    for (Stage stage : plan.stock().stages()) {
      if (!Collections.disjoint(stage.operators(), joins)) {
        result =
            result.with(
                new Finding(
                    Finding.Kind.BROADCAST_JOIN,
                    context.names.of(stage),
                    null,
                    Collections.singletonList(stage)));
      }
    }
    return result;
  }
}
