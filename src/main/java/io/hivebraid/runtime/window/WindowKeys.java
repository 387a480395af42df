package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.io.Serializable;
import java.util.List;

/**
 * The PARTITION BY and ORDER BY columns of a window. They mark each sorted row, in one more column,
 * with a bit for each kind of run that it starts. Part of the plan.
 */
public final class WindowKeys implements Serializable {
  static final int PARTITION = 1;

  /** Rows of one rank. */
  static final int RANK = 2;

  /** Rows that are all the current row to a RANGE frame. */
  static final int PEERS = 4;

  private static final long serialVersionUID = 1L;

  final int[] order;
  private final int[] partition;
  private final Tie[] rankTies;
  private final Tie[] peerTies;

  /** Each list of ties has one for each ORDER BY column, or none if no function asks. */
  public WindowKeys(int[] partition, int[] order, List<Tie> rankTies, List<Tie> peerTies) {
    this.partition = partition.clone();
    this.order = order.clone();
    this.rankTies = rankTies.toArray(new Tie[0]);
    this.peerTies = peerTies.toArray(new Tie[0]);
  }

  static long[] marks(Chunk rows) {
    return ((LongColumn) rows.column(rows.width() - 1)).values();
  }

  /**
   * Adds the marks.
   *
   * @param before the chunk before this one, or null
   */
  Chunk mark(Chunk rows, Chunk before) {
    long[] marks = new long[rows.size()];
    for (int column : partition) {
      mark(column, Tie.EXACT, rows, before, PARTITION | RANK | PEERS, marks);
    }
    for (int i = 0; i < rankTies.length; i++) {
      mark(order[i], rankTies[i], rows, before, RANK, marks);
    }
    for (int i = 0; i < peerTies.length; i++) {
      mark(order[i], peerTies[i], rows, before, PEERS, marks);
    }
    marks[0] |= before == null ? PARTITION | RANK | PEERS : 0;
    return rows.with(new LongColumn(marks, marks.length));
  }

  private static void mark(int column, Tie tie, Chunk rows, Chunk before, int bits, long[] marks) {
    Column values = rows.column(column);
    if (before != null && !tie.holds(before.column(column), before.size() - 1, values, 0)) {
      marks[0] |= bits;
    }
    for (int row = 1; row < marks.length; row++) {
      marks[row] |= tie.holds(values, row - 1, values, row) ? 0 : bits;
    }
  }
}
