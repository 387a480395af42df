package io.hivebraid.rewrite;

import io.hivebraid.plan.Shuffle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Rows that go from an operator of Hive's plan into one port of a fused step. */
public final class Feed {
  private final Shuffle shuffle;
  private final Operator<?> tap;
  private final Operator<?> cut;
  private final int port;
  private final List<ExprNodeDesc> columns;
  private final int[] keys;

  /**
   * A feed.
   *
   * @param shuffle the shuffle that it replaces
   * @param tap the operator whose output it takes: the shuffle's tap, or one above that
   * @param cut the child of the tap that leads to the shuffle, and no longer gets rows from it
   * @param columns the port's columns, as expressions on the tap's output
   * @param keys for each of the step's keys, its position among the columns
   */
  public Feed(
      Shuffle shuffle,
      Operator<?> tap,
      Operator<?> cut,
      int port,
      List<ExprNodeDesc> columns,
      int[] keys) {
    this.shuffle = shuffle;
    this.tap = tap;
    this.cut = cut;
    this.port = port;
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
    this.keys = keys.clone();
  }

  public Shuffle shuffle() {
    return shuffle;
  }

  public Operator<?> tap() {
    return tap;
  }

  public Operator<?> cut() {
    return cut;
  }

  public int port() {
    return port;
  }

  public List<ExprNodeDesc> columns() {
    return columns;
  }

  public int keyCount() {
    return keys.length;
  }

  /** The position among the columns of one of the step's keys. */
  public int key(int index) {
    return keys[index];
  }
}
