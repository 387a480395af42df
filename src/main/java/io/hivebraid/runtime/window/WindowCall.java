package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.store.Rows;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One window function with its arguments. Part of the plan. */
public final class WindowCall implements Serializable {
  /** In place of the argument's column, for a function that has none. */
  public static final int NO_COLUMN = -1;

  private static final long serialVersionUID = 1L;

  /** The functions, by their names in HiveQL. */
  public enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    MIN,
    MAX,
    COUNT,
    SUM,
    AVG;

    public boolean isRanking() {
      return compareTo(NTILE) <= 0;
    }

    public boolean hasFrame() {
      return compareTo(FIRST_VALUE) >= 0;
    }
  }

  /** How Hive would add up the frames. That decides the sum of only NULLs, or of only -0.0. */
  public enum Adder {
    /** In row mode or on vectors, as the rows come. */
    RUNNING,
    /** From the frame before, unless that is more work than starting again. */
    MOVING,
    /** The same on vectors. */
    MOVING_VECTORS
  }

  final Kind kind;
  final Frame frame;
  final int column;
  final TypeInfo result;
  int amount;
  ExprNodeConstantDesc otherwise;
  boolean skipsNulls;
  Adder adder;

  /**
   * A call.
   *
   * @param frame null if the kind has none
   */
  public WindowCall(Kind kind, Frame frame, int column, TypeInfo result) {
    this.kind = kind;
    this.frame = frame;
    this.column = column;
    this.result = result;
  }

  public Kind kind() {
    return kind;
  }

  /** Null if the kind has none. */
  public Frame frame() {
    return frame;
  }

  /** Sets the tiles of {@code ntile}, or the distance of {@code lag} or {@code lead}. */
  public void setAmount(int amount) {
    this.amount = amount;
  }

  /** Sets the value of {@code lag} or {@code lead} beyond the partition, in the result's type. */
  public void setDefault(ExprNodeConstantDesc value) {
    otherwise = value;
  }

  public void skipNulls() {
    skipsNulls = true;
  }

  public void setAdder(Adder adder) {
    this.adder = adder;
  }

  WindowFunction open(Rows rows, WindowKeys keys, Codec[] codecs) throws HiveException {
    if (kind.isRanking()) {
      return new Ranking(this, rows);
    }
    Codec output = Codec.of(result);
    Spans spans =
        frame == null ? new Runs(rows, WindowKeys.PARTITION) : new Frames(frame, rows, keys);
    if (skipsNulls || kind == Kind.MIN || kind == Kind.MAX) {
      return new BestValue(this, spans, rows, output);
    } else if (kind == Kind.COUNT || kind == Kind.SUM || kind == Kind.AVG) {
      return new MovingTotal(
          this, spans, rows, column == NO_COLUMN ? null : codecs[column], output);
    }
    return new OtherRow(this, spans, rows, output);
  }
}
