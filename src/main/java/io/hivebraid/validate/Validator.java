package io.hivebraid.validate;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.VertexGraph;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses a plan that would lose, repeat or misplace rows. It asks no rule why a plan is right, and
 * traces keys through Hive's operators with code of its own.
 */
public final class Validator {
  private Validator() {}

  /**
   * Checks a plan before anything is changed.
   *
   * @throws IllegalStateException if it is wrong
   */
  public static void check(PhysicalPlan plan) {
    Set<Stage> claimed = new HashSet<>();
    List<Stage> rewritten = new ArrayList<>();
    plan.fusions().forEach(fusion -> rewritten.addAll(fusion.stages()));
    plan.sharedScans().forEach(scan -> rewritten.addAll(scan.scans()));
    for (Stage stage : rewritten) {
      require(claimed.add(stage), stage + " is rewritten twice");
      require(!stage.obstacle().isPresent(), stage + " has to stay as it is");
    }
    for (Fusion fusion : plan.fusions()) {
      require(fusion.parallelism() != null, fusion.vertex() + " has no size");
      TypeCheck.check(fusion);
      PartitioningCheck.check(fusion);
      fusion.steps().forEach(step -> SpreadCheck.check(step, fusion));
      fusion.steps().forEach(step -> OrderCheck.check(step, plan.stock()));
    }
    for (Shuffle shuffle : plan.stock().shuffles()) {
      require(
          !shuffle.isForwarded() || !plan.isFused(shuffle.from()) || plan.isFused(shuffle.to()),
          shuffle.to() + " needs Hive's partitions");
    }
    require(!new VertexGraph(plan).hasCycle(), "a vertex waits for itself");
  }

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException("Invalid rewrite: " + fault);
    }
  }
}
