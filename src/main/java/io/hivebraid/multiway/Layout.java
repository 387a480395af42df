package io.hivebraid.multiway;

import io.hivebraid.runtime.multiway.Grid;

/** The grid of one group, and what it is estimated to ship and to cost. */
final class Layout {
  final Group group;
  final Grid grid;
  final int reducers;

  /** The rows shuffled, counting each copy. */
  final double shipped;

  /** The bytes that each part sends. */
  final double[] bytes;

  final double cost;

  Layout(Group group, Grid grid, int reducers, double shipped, double[] bytes, double cost) {
    this.bytes = bytes;
    this.group = group;
    this.grid = grid;
    this.reducers = reducers;
    this.shipped = shipped;
    this.cost = cost;
  }
}
