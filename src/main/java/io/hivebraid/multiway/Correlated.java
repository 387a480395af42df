package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Step;
import io.hivebraid.plan.Unsupported;
import java.util.stream.Stream;

/** Tells the joins that the correlation pass could fuse without replicating anything. */
final class Correlated {
  private Correlated() {}

  /** Whether some join of a graph has a key in common with a step before or after it. */
  static boolean anyJoinOf(JoinGraph graph) {
    return graph.joins().stream()
        .flatMap(join -> Stream.concat(join.inputs().stream(), join.outputs().stream()))
        .anyMatch(Correlated::keepsKey);
  }

  /** Whether a shuffle is on a key that its sender was partitioned on. */
  static boolean keepsKey(Shuffle shuffle) {
    try {
      Step sender = shuffle.from().step();
      return shuffle.to().step().keys(shuffle).stream()
          .anyMatch(key -> !sender.keysEqualTo(key, shuffle.tap()).isEmpty());
    } catch (Unsupported notFusable) {
      return false;
    }
  }
}
