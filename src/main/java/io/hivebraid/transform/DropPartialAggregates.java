package io.hivebraid.transform;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;

/**
 * Takes a step's rows from above Hive's partial aggregate. Within a cell that aggregate saves
 * nothing, and before a Mux it has to shrink its input, or a hot group, enough to pay.
 */
final class DropPartialAggregates implements Transform {
  private final PlanningContext context;

  DropPartialAggregates(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withFusions(this::apply);
  }

  Fusion apply(Fusion fusion) {
    return fusion.isGrid() ? fusion : fusion.withSteps(step -> drop(step, fusion));
  }

  private Step drop(Step step, Fusion fusion) {
    Step result = step;
    for (int port : step.inputs().stream().mapToInt(StepInput::port).distinct().toArray()) {
      List<StepInput> inputs = new ArrayList<>(step.inputs());
      inputs.removeIf(input -> input.port() != port);
      try {
        if (inputs.stream().allMatch(input -> mayDrop(input, fusion))
            && (inputs.stream().anyMatch(fusion::isInternal)
                || inputs.stream().noneMatch(input -> pays(input, fusion)))) {
          result = result.with(result.operation().withoutPartialAggregate(port));
        }
      } catch (Declined partialIsNeeded) {
        // It stays, and the step merges its results.
        continue;
      }
    }
    return result;
  }

  private boolean mayDrop(StepInput input, Fusion fusion) {
    return input.canBypassPartial(fusion, context.stock)
        && !((GroupByOperator) input.source()).getConf().isGroupingSetsPresent();
  }

  private boolean pays(StepInput input, Fusion fusion) {
    return context.costs.partialAggregatePays((GroupByOperator) input.source())
        || context.hasHotGroup(input, fusion);
  }
}
