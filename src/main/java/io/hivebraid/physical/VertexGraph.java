package io.hivebraid.physical;

import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.TopologicalOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The vertices that a plan would leave, and which of them send to which. */
public final class VertexGraph {
  private static final String CELLS = "cells";

  private final Map<String, Object> merged = new HashMap<>();
  private final Map<Object, Set<Object>> successors = new HashMap<>();
  private final Map<List<Object>, Object> channels = new HashMap<>();
  private boolean hasParallelEdges;

  public VertexGraph(PhysicalPlan plan) {
    for (Fusion fusion : plan.fusions()) {
      fusion.stages().forEach(stage -> merged.put(stage.vertex(), fusion));
    }
    if (!plan.stock().engine().tiesScansToReducers()) {
      for (SharedScan scan : plan.sharedScans()) {
        scan.scans().forEach(stage -> merged.put(stage.vertex(), scan));
      }
    }
    for (Shuffle shuffle : plan.stock().shuffles()) {
      Object from = vertex(shuffle.from());
      Object to = vertex(shuffle.to());
      if (!from.equals(to)) {
        Object channel = to instanceof Fusion ? CELLS : Arrays.asList(shuffle.to(), shuffle.port());
        connect(from, to, false, channel);
      }
    }
    for (SideEdge edge : plan.stock().sideEdges()) {
      connect(
          vertex(edge.from()),
          vertex(edge.to()),
          edge.kind() == SideEdge.Kind.PRUNING,
          // What Hive already sends between two vertices may stay together.
          Arrays.asList(edge.from().vertex(), edge.to().vertex()));
    }
  }

  /** A fusion, a shared scan, or the name of a vertex that stays as it is. */
  public Object vertex(Stage stage) {
    return merged.getOrDefault(stage.vertex(), stage.vertex());
  }

  public boolean hasCycle() {
    return !TopologicalOrder.of(
            successors.keySet(), from -> successors.getOrDefault(from, Collections.emptySet()))
        .isPresent();
  }

  /** Whether a rewrite makes one vertex send two different inputs to another. */
  public boolean hasParallelEdges() {
    return hasParallelEdges;
  }

  private void connect(Object from, Object to, boolean byEvents, Object channel) {
    successors.computeIfAbsent(from, key -> new HashSet<>()).add(to);
    Object earlier = channels.put(Arrays.asList(from, to, byEvents), channel);
    boolean isRewritten = !(from instanceof String && to instanceof String);
    hasParallelEdges |= isRewritten && earlier != null && !earlier.equals(channel);
  }
}
