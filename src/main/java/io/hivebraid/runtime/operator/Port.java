package io.hivebraid.runtime.operator;

import java.io.Serializable;

/** One input of one fused step. Part of the plan. */
public final class Port implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int step;
  private final int index;

  /** Steps count from 1, as EXPLAIN shows them, and their inputs from 0, as Hive's joins do. */
  public Port(int step, int index) {
    this.step = step;
    this.index = index;
  }

  public int step() {
    return step;
  }

  public int index() {
    return index;
  }

  @Override
  public String toString() {
    return "step " + step + " port " + index;
  }
}
