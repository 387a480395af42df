package io.hivebraid.runtime.window;

import java.io.Serializable;

/** A ROWS or RANGE frame that includes the current row. Part of the plan. */
public final class Frame implements Serializable {
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1L;

  public final boolean isRange;
  public final int preceding;
  public final int following;

  /** A bound of 0 is the current row. In a RANGE, other bounds need one key of whole numbers. */
  public Frame(boolean isRange, int preceding, int following) {
    this.isRange = isRange;
    this.preceding = preceding;
    this.following = following;
  }

  public boolean isWholePartition() {
    return preceding == UNBOUNDED && following == UNBOUNDED;
  }

  /** Whether a bound is a distance from the current row. */
  public static boolean isOffset(int bound) {
    return bound != 0 && bound != UNBOUNDED;
  }
}
