package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Joins the inputs of one cell within the memory budget. A cell that is too large becomes a {@link
 * SubGrid}; what hashing cannot shrink, such as one hot key, is streamed in slices.
 */
final class MultiwayKernel implements Kernel {
  /** A sub-cell that keeps more than this part of its parent is not worth cutting again. */
  private static final double USEFUL_SHRINKAGE = 0.75;

  private final JoinKeys keys;
  private final OutputColumns output;
  private final Workspace workspace;

  MultiwayKernel(JoinKeys keys, OutputColumns output, Workspace workspace) {
    this.keys = keys;
    this.output = output;
    this.workspace = workspace;
  }

  @Override
  public void run(List<Rows> inputs, ChunkSink out) throws HiveException {
    join(inputs, Long.MAX_VALUE, 1, out);
  }

  private void join(List<Rows> inputs, long parentNeed, int depth, ChunkSink out)
      throws HiveException {
    long[] needs = new long[inputs.size()];
    for (int i = 0; i < needs.length; i++) {
      if (inputs.get(i).count() == 0) {
        return;
      }
      needs[i] = need(i, inputs.get(i));
    }
    long need = IntStream.range(0, needs.length).mapToLong(i -> needs[i]).sum();
    if (need <= workspace.stepBudget() || need > parentNeed * USEFUL_SHRINKAGE) {
      int[] smallestFirst =
          IntStream.range(0, needs.length)
              .boxed()
              .sorted(Comparator.comparingLong(i -> needs[i]))
              .mapToInt(Integer::intValue)
              .toArray();
      try (Workspace.Lease lease = workspace.newLease()) {
        lease.hold(Math.min(need, workspace.stepBudget()));
        joinSlices(inputs, smallestFirst, 0, new Chunk[needs.length], workspace.stepBudget(), out);
      }
    } else {
      new SubGrid(keys, needs, workspace, depth)
          .forEachCell(inputs, cell -> join(cell, need, depth + 1, out));
    }
  }

  /**
   * Joins every combination of one slice from each input. Inputs that fit together are one slice
   * each: the small ones come first and leave what they do not use to the large.
   */
  private void joinSlices(
      List<Rows> inputs, int[] order, int loaded, Chunk[] slices, long budget, ChunkSink out)
      throws HiveException {
    if (loaded == order.length) {
      new GenericJoin(keys, slices, output, workspace, out).run();
      return;
    }
    int input = order[loaded];
    Rows rows = inputs.get(input);
    long allowed = Math.min(need(input, rows), budget / (order.length - loaded));
    rows.forEachSlice(
        allowed / 2,
        indexBytes(input) / 2,
        slice -> {
          slices[input] = slice;
          joinSlices(inputs, order, loaded + 1, slices, budget - allowed, out);
          slices[input] = null;
        });
  }

  /** The memory it takes to join some rows: as they came, once more in key order, and indexed. */
  private long need(int input, Rows rows) throws HiveException {
    return 2 * rows.bytes() + rows.count() * indexBytes(input);
  }

  private int indexBytes(int input) {
    return MultiwayJoinDesc.indexBytes(keys.attributesOf(input).length);
  }
}
