package io.hivebraid.validate;

import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.operator.HashRouter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses decisions that would lose or repeat rows. It shares no logic with the passes. */
public final class Validator {
  private Validator() {}

  /**
   * Checks a plan's decisions before anything is changed.
   *
   * @throws IllegalStateException if one is wrong
   */
  public static void check(Decisions decisions) {
    Set<Stage> claimed = new HashSet<>();
    List<List<Stage>> groups = new ArrayList<>();
    decisions.fusions().forEach(fusion -> groups.add(fusion.stages()));
    decisions.sharedScans().forEach(scan -> groups.add(scan.scans()));
    for (List<Stage> group : groups) {
      for (Stage stage : group) {
        require(claimed.add(stage), stage + " is rewritten twice");
        require(!stage.obstacle().isPresent(), stage + " has to stay as it is");
      }
    }
    for (Fusion fusion : decisions.fusions()) {
      require(fusion.cells() > 0 && fusion.reducers() > 0, "a fusion has no size");
      for (FusedStep step : fusion.steps()) {
        long fed = step.feeds().stream().map(Feed::port).distinct().count();
        require(fed == step.desc().ports(), "a step has a port without rows");
      }
      if (fusion.inputs().stream().allMatch(input -> input.router() instanceof HashRouter)) {
        new CoLocation(fusion, decisions.plan()).check();
      }
    }
  }

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException("Invalid rewrite: " + fault);
    }
  }
}
