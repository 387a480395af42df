package io.hivebraid.runtime.operator;

import java.io.Serializable;

/** The size of a cell shuffle. Part of the plan. */
public final class Cells implements Serializable {
  private static final long serialVersionUID = 1L;

  final int count;

  /** The engine's own, which take the cells in turn. */
  final int partitions;

  public Cells(int count, int partitions) {
    this.count = count;
    this.partitions = partitions;
  }
}
