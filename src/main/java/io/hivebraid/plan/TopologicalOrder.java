package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Orders the nodes of a directed graph, and so finds its cycles. */
public final class TopologicalOrder<T> {
  private final Function<T, ? extends Collection<T>> edges;
  private final Set<T> started = new HashSet<>();
  private final Set<T> finished = new LinkedHashSet<>();

  private TopologicalOrder(Function<T, ? extends Collection<T>> edges) {
    this.edges = edges;
  }

  /**
   * The given nodes and all that they reach, each after those that its edges lead to.
   *
   * @return nothing if there is a cycle
   */
  public static <T> Optional<List<T>> of(
      Collection<T> nodes, Function<T, ? extends Collection<T>> edges) {
    TopologicalOrder<T> order = new TopologicalOrder<>(edges);
    return order.visit(nodes) ? Optional.of(new ArrayList<>(order.finished)) : Optional.empty();
  }

  private boolean visit(Collection<T> nodes) {
    for (T node : nodes) {
      if (!finished.contains(node) && !(started.add(node) && visit(edges.apply(node)))) {
        return false;
      }
      finished.add(node);
    }
    return true;
  }
}
