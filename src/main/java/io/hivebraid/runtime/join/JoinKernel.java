package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Splitter;
import io.hivebraid.runtime.store.Workspace;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Runs a two-way join within the memory budget. It indexes the smaller side. If that is too large
 * it splits both sides by key, and what one hot key keeps large it joins a slice at a time.
 */
final class JoinKernel implements Kernel {
  private static final int SPLIT_SEED = 2;

  /** A key's slots, its number and its place in the row lists, for each indexed row. */
  private static final int INDEX_BYTES = 48;

  private static final int STREAMING_BIAS = 4;

  private final JoinLink link;
  private final Workspace workspace;
  private final JoinInput left;
  private final JoinInput right;
  private final Condition.Test condition;

  JoinKernel(JoinLink link, Workspace workspace, Configuration conf) throws HiveException {
    this.link = link;
    this.workspace = workspace;
    left = new JoinInput(link.left, link.nullSafe, 0, link.type.left);
    right = new JoinInput(link.right, link.nullSafe, link.left.types.size(), link.type.right);
    condition = link.condition == null ? null : link.condition.open(conf);
  }

  @Override
  public void run(List<Rows> inputs, ChunkSink out) throws HiveException {
    join(inputs, 0, out);
  }

  private void join(List<Rows> inputs, int depth, ChunkSink out) throws HiveException {
    Rows leftRows = inputs.get(0);
    Rows rightRows = inputs.get(1);
    boolean pairs = link.type.outputsPairs();
    boolean indexLeft = weight(left, leftRows) < weight(right, rightRows);
    if (leftRows.count() == 0 || rightRows.count() == 0) {
      passUnmatched(left, leftRows, out);
      passUnmatched(right, rightRows, out);
    } else if (need(indexLeft ? leftRows : rightRows) <= workspace.stepBudget()) {
      pass(inputs, indexLeft, Long.MAX_VALUE, pairs, true, out);
    } else if (depth != Splitter.INDIVISIBLE) {
      int[][] keys = {link.left.keys, link.right.keys};
      Splitter.split(
          workspace, inputs, keys, SPLIT_SEED, depth, (pieces, next) -> join(pieces, next, out));
    } else {
      // Only a row in the slice sees all of the other side, so each side with leftovers takes a
      // turn at being sliced.
      boolean leftTurn = left.leftover != JoinLink.Leftover.NONE;
      boolean rightTurn = right.leftover != JoinLink.Leftover.NONE;
      long budget = workspace.stepBudget() / 2;
      pass(inputs, leftTurn || !rightTurn && indexLeft, budget, pairs, false, out);
      if (leftTurn && rightTurn) {
        pass(inputs, false, budget, false, false, out);
      }
    }
  }

  /** Indexes one side, a slice at a time, and streams the other past each slice. */
  private void pass(
      List<Rows> inputs,
      boolean indexLeft,
      long sliceBytes,
      boolean pairs,
      boolean streamedLeftovers,
      ChunkSink out)
      throws HiveException {
    JoinInput indexed = indexLeft ? left : right;
    JoinInput streamed = indexLeft ? right : left;
    PairWriter writer = new PairWriter(link, indexed, streamed, workspace, out);
    inputs
        .get(indexLeft ? 0 : 1)
        .forEachSlice(
            sliceBytes,
            INDEX_BYTES,
            slice -> {
              HashJoin join = new HashJoin(slice, writer, condition, pairs, streamedLeftovers);
              inputs.get(indexLeft ? 1 : 0).forEach(join::probe);
              join.finish();
            });
  }

  private void passUnmatched(JoinInput side, Rows rows, ChunkSink out) throws HiveException {
    if (side.leftover == JoinLink.Leftover.UNMATCHED) {
      PairWriter writer = new PairWriter(link, side, side == left ? right : left, workspace, out);
      rows.forEach(chunk -> writer.writeLeftovers(side, chunk, new boolean[chunk.size()]));
    }
  }

  /** A semi or anti join can stop at a row's first match only if that row is streamed. */
  private long weight(JoinInput side, Rows rows) {
    boolean searches =
        condition != null && !link.type.outputsPairs() && side.leftover != JoinLink.Leftover.NONE;
    return searches ? STREAMING_BIAS * need(rows) : need(rows);
  }

  /** The rows as they came, their keys once more, and the index. */
  private static long need(Rows rows) {
    return 2 * rows.bytes() + rows.count() * INDEX_BYTES;
  }
}
