package io.hivebraid.rewrite;

import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;

/** The graph of vertices that some rewrites would leave, and whether an engine can run it. */
final class Placement {
  private static final String CELLS = "cells";

  private final Plan plan;
  private final Map<String, Object> merged = new HashMap<>();
  private final Map<Operator<?>, Fusion> postponed = new HashMap<>();
  private final Map<Object, Set<Object>> successors = new HashMap<>();
  private final Map<List<Object>, Object> channels = new HashMap<>();
  private final boolean disturbsBinaryKeys;
  private boolean parallelEdges;
  private boolean scansApart;

  Placement(Plan plan, List<Fusion> fusions, List<SharedScan> scans) {
    this.plan = plan;
    disturbsBinaryKeys = BinaryKeys.areDisturbed(plan, fusions, scans);
    for (Fusion fusion : fusions) {
      fusion.stages().forEach(stage -> merged.put(stage.vertex(), fusion));
      fusion.postponed().forEach(operator -> postponed.put(operator, fusion));
    }
    for (SharedScan scan : scans) {
      if (plan.joinsStagesByFiles()) {
        Object job = vertex(scan.keeper());
        scansApart |=
            !(job instanceof Fusion)
                || !scan.scans().stream().allMatch(stage -> vertex(stage) == job);
      } else {
        scan.scans().forEach(stage -> merged.put(stage.vertex(), scan));
      }
    }
    for (Shuffle shuffle : plan.shuffles()) {
      Object from = vertex(shuffle.from());
      Object to = vertex(shuffle.to());
      if (!from.equals(to)) {
        Object channel = to instanceof Fusion ? CELLS : Arrays.asList(shuffle.to(), shuffle.port());
        connect(from, to, false, channel);
      }
    }
    for (SideEdge edge : plan.sideEdges()) {
      Object to = postponed.containsKey(edge.target()) ? postponed.get(edge.target()) : null;
      connect(
          vertex(edge.from()),
          to == null ? vertex(edge.to()) : to,
          edge.kind() == SideEdge.Kind.PRUNING,
          // What Hive already sends between two vertices may stay together.
          Arrays.asList(edge.from().vertex(), edge.to().vertex()));
    }
  }

  Optional<String> conflict() {
    if (scansApart) {
      return Optional.of("they feed jobs that do not become one");
    } else if (disturbsBinaryKeys) {
      return Optional.of("a later shuffle on a BINARY key depends on how its rows were made");
    } else if (hasCycle()) {
      return Optional.of("it would close a cycle: one of its inputs needs its output first");
    }
    return parallelEdges && !plan.joinsStagesByFiles()
        ? Optional.of("it would need two edges between the same two vertices")
        : Optional.empty();
  }

  private Object vertex(Stage stage) {
    return merged.getOrDefault(stage.vertex(), stage.vertex());
  }

  private void connect(Object from, Object to, boolean byEvents, Object channel) {
    successors.computeIfAbsent(from, key -> new HashSet<>()).add(to);
    Object earlier = channels.put(Arrays.asList(from, to, byEvents), channel);
    boolean rewritten = !(from instanceof String && to instanceof String);
    parallelEdges |= rewritten && earlier != null && !earlier.equals(channel);
  }

  /** Takes away vertices that wait for nothing; a cycle is what cannot be taken away. */
  private boolean hasCycle() {
    Map<Object, Integer> waitsFor = new HashMap<>();
    successors.values().forEach(next -> next.forEach(to -> waitsFor.merge(to, 1, Integer::sum)));
    Deque<Object> ready = new ArrayDeque<>(successors.keySet());
    ready.removeAll(waitsFor.keySet());
    while (!ready.isEmpty()) {
      for (Object next : successors.getOrDefault(ready.pop(), Collections.emptySet())) {
        if (waitsFor.merge(next, -1, Integer::sum) == 0) {
          ready.push(next);
        }
      }
    }
    return waitsFor.values().stream().anyMatch(count -> count > 0);
  }
}
