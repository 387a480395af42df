package io.hivebraid.runtime.join;

import java.io.Serializable;

/**
 * One two-way join in a chain. A column is named by its position among the left side's columns
 * followed by the right side's. Part of the plan.
 */
public final class JoinLink implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The kinds of join, by what they make of pairs and of each side's rows. */
  public enum Type {
    INNER("inner", true, Unpaired.NONE, Unpaired.NONE),
    LEFT_OUTER("left outer", true, Unpaired.UNMATCHED, Unpaired.NONE),
    RIGHT_OUTER("right outer", true, Unpaired.NONE, Unpaired.UNMATCHED),
    FULL_OUTER("full outer", true, Unpaired.UNMATCHED, Unpaired.UNMATCHED),
    SEMI("left semi", false, Unpaired.MATCHED, Unpaired.NONE),
    RIGHT_SEMI("right semi", false, Unpaired.NONE, Unpaired.MATCHED),
    ANTI("anti", false, Unpaired.UNMATCHED, Unpaired.NONE);

    final String label;
    final Unpaired left;
    final Unpaired right;
    private final boolean pairs;

    Type(String label, boolean pairs, Unpaired left, Unpaired right) {
      this.label = label;
      this.pairs = pairs;
      this.left = left;
      this.right = right;
    }

    /** Whether matching pairs are output, rather than the rows of one side. */
    public boolean outputsPairs() {
      return pairs;
    }
  }

  /** The rows of one side that are output alone, with NULLs for the other side. */
  enum Unpaired {
    NONE,
    MATCHED,
    UNMATCHED
  }

  final Type type;
  final JoinSide left;
  final JoinSide right;
  final boolean[] nullSafe;
  final int[] output;
  Condition condition;
  int[] conditionColumns;

  /**
   * A join.
   *
   * @param nullSafe for each key, whether NULL matches NULL
   */
  public JoinLink(Type type, JoinSide left, JoinSide right, boolean[] nullSafe, int[] output) {
    this.type = type;
    this.left = left;
    this.right = right;
    this.nullSafe = nullSafe.clone();
    this.output = output.clone();
  }

  /** Adds a condition that a pair must meet, on the given columns. */
  public void require(Condition residual, int[] columns) {
    condition = residual;
    conditionColumns = columns.clone();
  }
}
