package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Hive picks the reducer for a BINARY key by hashing the value's whole buffer, with whatever
 * earlier values left in it. Which keys meet then depends on who filled the buffer and in what
 * order, so the way to such a shuffle must stay as it is. A Mux hashes the value alone.
 */
final class BinaryKeys {
  private BinaryKeys() {}

  /** Whether rewritten stages send rows, however indirectly, to such a shuffle of Hive's. */
  static boolean areDisturbed(Plan plan, List<Fusion> fusions, List<SharedScan> scans) {
    Set<Stage> rewritten = new HashSet<>();
    fusions.forEach(fusion -> rewritten.addAll(fusion.stages()));
    Deque<Stage> senders = new ArrayDeque<>();
    plan.shuffles().stream()
        .filter(shuffle -> !rewritten.contains(shuffle.to()) && hashesBinary(shuffle))
        .forEach(shuffle -> senders.add(shuffle.from()));
    scans.forEach(scan -> rewritten.addAll(scan.scans()));

    Set<Stage> upstream = new HashSet<>();
    while (!senders.isEmpty()) {
      Stage stage = senders.pop();
      if (upstream.add(stage)) {
        stage.inputs().forEach(input -> senders.add(input.from()));
        plan.sideEdges().stream()
            .filter(edge -> edge.to() == stage)
            .forEach(edge -> senders.add(edge.from()));
      }
    }
    return !Collections.disjoint(upstream, rewritten);
  }

  private static boolean hashesBinary(Shuffle shuffle) {
    return shuffle.hasFields()
        && Descs.partitionCols(shuffle.desc()) != null
        && Descs.partitionCols(shuffle.desc()).stream()
            .anyMatch(key -> Expressions.hasBinary(key.getTypeInfo()));
  }
}
