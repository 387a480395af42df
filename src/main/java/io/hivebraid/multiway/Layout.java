package io.hivebraid.multiway;

import io.hivebraid.physical.Load;
import io.hivebraid.runtime.multiway.Grid;
import java.util.List;

/** The grid of one group, and what it is estimated to ship, to find and to cost. */
final class Layout {
  final JoinGroup group;
  final Grid grid;
  final int reducers;

  /** What each part sends. */
  final List<Load> loads;

  final double matches;
  final double probes;
  final double cost;

  Layout(
      JoinGroup group,
      Grid grid,
      int reducers,
      List<Load> loads,
      double matches,
      double probes,
      double cost) {
    this.group = group;
    this.grid = grid;
    this.reducers = reducers;
    this.loads = loads;
    this.matches = matches;
    this.probes = probes;
    this.cost = cost;
  }
}
