package io.hivebraid.validate;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Checks that each input of a step provides the partitioning that the step requires. It works
 * forward from the Muxes, where the rules work backward from each key.
 */
final class PartitioningCheck {
  private PartitioningCheck() {}

  static void check(Fusion fusion) {
    List<Step> earlier = new ArrayList<>();
    for (Step step : fusion.steps()) {
      Grid grid = step.partitioning().grid();
      Validator.require(
          grid == null || grid.cells() <= fusion.parallelism().cells,
          "the grid of " + step.stage() + " has more cells than its shuffle");
      for (StepInput input : step.inputs()) {
        Validator.require(
            provided(input, fusion, earlier).satisfies(step.partitioning()),
            "the rows of a key do not meet in " + step.stage());
      }
      earlier.add(step);
    }
  }

  private static Partitioning provided(StepInput input, Fusion fusion, List<Step> earlier) {
    for (MuxInput stream : fusion.inputs()) {
      if (stream.readers().contains(input)) {
        return stream.partitioning(stream.readers().indexOf(input));
      }
    }
    Stage from = input.shuffle().from();
    Step sender = earlier.stream().filter(step -> step.stage() == from).findAny().orElse(null);
    Validator.require(sender != null, "a step runs before " + from + ", or without it");
    return sender.partitioning().seenAs(keys -> equalKeys(input, new Terms(from, keys)));
  }

  private static Set<Integer> equalKeys(StepInput input, Terms senders) {
    return IntStream.range(0, input.keyCount())
        .filter(key -> senders.isKey(input.columns().get(input.key(key)), input.source()))
        .boxed()
        .collect(Collectors.toSet());
  }
}
