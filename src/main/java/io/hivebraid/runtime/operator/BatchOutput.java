package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.BatchView;
import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Gives a step's rows to Hive's vectorized operators. A vectorized window or final aggregate
 * expects what Hive's reducer gives it: batches of one sort key each, and word of which batch is
 * the last of its key.
 */
final class BatchOutput {
  /** Takes a batch, which is valid until it returns. */
  interface Sink {
    void accept(VectorizedRowBatch batch) throws HiveException;
  }

  private final BatchView view;
  private final int keys;
  private final Operator<?> step;
  private final Sink out;

  /** The latest chunk, whose rows from {@link #heldFrom} on have a key that may go on. */
  private Chunk held;

  private int heldFrom;

  /** An output whose first {@code keys} columns are their sort key; 0 if neither follows. */
  BatchOutput(BatchView view, int keys, Operator<?> step, Sink out) {
    this.view = view;
    this.keys = keys;
    this.step = step;
    this.out = out;
  }

  void accept(Chunk rows) throws HiveException {
    if (keys == 0) {
      for (int from = 0; from < rows.size(); from += Chunk.ROWS) {
        out.accept(view.get(rows, from));
      }
      return;
    }
    if (held != null) {
      send(held, heldFrom, held.size(), !sameKey(held, heldFrom, rows, 0));
    }
    int from = 0;
    for (int row = 1; row < rows.size(); row++) {
      boolean isNewKey = !sameKey(rows, from, rows, row);
      if (isNewKey || row - from == Chunk.ROWS) {
        send(rows, from, row, isNewKey);
        from = row;
      }
    }
    held = rows;
    heldFrom = from;
  }

  /** Sends what is held back. No key goes on into the next cell. */
  void endCell() throws HiveException {
    if (held != null) {
      send(held, heldFrom, held.size(), true);
      held = null;
    }
  }

  private boolean sameKey(Chunk one, int row, Chunk other, int otherRow) {
    // In sorted rows, the last column is the first to change.
    for (int column = keys - 1; column >= 0; column--) {
      if (!one.column(column).same(row, other.column(column), otherRow)) {
        return false;
      }
    }
    return true;
  }

  private void send(Chunk rows, int from, int to, boolean endsKey) throws HiveException {
    for (Operator<?> child : step.getChildOperators()) {
      child.setNextVectorBatchGroupStatus(endsKey);
    }
    out.accept(view.get(rows, from, to - from, keys));
  }
}
