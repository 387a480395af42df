package io.hivebraid.transform;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.PhysicalPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A cell's inputs arrive in order, and only the last port of a lone join need not be stored. */
final class SendLargestPortLast implements Transform {
  private final PlanningContext context;

  SendLargestPortLast(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withFusions(
        fusion -> fusion.steps().size() == 1 && !fusion.isGrid() ? sort(fusion) : fusion);
  }

  private Fusion sort(Fusion fusion) {
    Map<Integer, Double> bytes =
        fusion.inputs().stream()
            .collect(
                Collectors.toMap(
                    SendLargestPortLast::port, context.costs::shuffledBytes, Double::sum));
    List<MuxInput> inputs = new ArrayList<>(fusion.inputs());
    inputs.sort(Comparator.comparing(input -> bytes.get(port(input))));
    return fusion.withInputs(inputs);
  }

  private static int port(MuxInput input) {
    return input.readers().get(0).port();
  }
}
