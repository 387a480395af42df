package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Takes in one cell at a time, and runs the steps of a Demux on it.
 *
 * <p>A cell waits in memory until it is complete. If it grows too large for that, a lone step gets
 * the rest as it comes, provided that its other ports are complete. Otherwise the cell is stored in
 * pieces by key. A piece is never written to disk again here, however large: it may be one hot key,
 * and the steps know better what they need to keep of it.
 */
final class CellRunner {
  /** Larger pieces would fit in memory, but their hash tables would not fit in any cache. */
  private static final long LARGEST_PIECE = 8 << 20;

  private final List<ShuffleInput> inputs;
  private final List<StepOperator> steps;
  private final Workspace workspace;
  private final int[][] splitKeys;
  private final boolean splittable;
  private final List<RowStore> waiting = new ArrayList<>();
  private StepSchedule schedule;
  private Partitions pieces;
  private boolean streaming;

  CellRunner(List<ShuffleInput> inputs, List<StepOperator> steps, Workspace workspace) {
    this.inputs = inputs;
    this.steps = steps;
    this.workspace = workspace;
    splitKeys = inputs.stream().map(input -> input.router.splitKeys()).toArray(int[][]::new);
    splittable = !Arrays.asList(splitKeys).contains(null);
  }

  /** Adds rows to the cell. The inputs come in the order of their numbers. */
  void add(int input, Chunk rows) throws HiveException {
    if (streaming) {
      ShuffleInput.Reader reader = inputs.get(input).readers.get(0);
      deliver(reader.port, rows.project(reader.columns));
    } else if (pieces != null) {
      pieces.add(input, rows, pieces.piecesOf(rows, splitKeys[input]));
    } else {
      while (waiting.size() < inputs.size()) {
        waiting.add(workspace.newStore());
      }
      waiting.get(input).accept(rows);
      if (bytes(waiting) > workspace.stepBudget() / 2) {
        overflow(input);
      }
    }
  }

  private void overflow(int input) throws HiveException {
    Port port = inputs.get(input).readers.get(0).port;
    streaming =
        steps.size() == 1
            && steps.get(0).kernel().streams(port.index())
            && inputs.stream()
                .skip(input)
                .allMatch(
                    later -> !later.isShared() && later.ports().get(0).index() == port.index());
    if (streaming) {
      start(waiting);
    } else if (splittable) {
      pieces = split(waiting, Partitions.mostPieces(workspace), 0);
    }
  }

  void finishCell() throws HiveException {
    if (streaming) {
      schedule().finish();
    } else if (pieces != null) {
      pieces.drain(piece -> runInCache(piece, 1));
    } else if (!waiting.isEmpty()) {
      runInCache(waiting, 0);
    }
    for (RowStore input : waiting) {
      input.close();
    }
    waiting.clear();
    pieces = null;
    streaming = false;
  }

  /** Runs the steps, on smaller pieces if there is the memory to make them. */
  private void runInCache(List<RowStore> rows, int depth) throws HiveException {
    long bytes = bytes(rows);
    long largest = Math.min(workspace.stepBudget() / 2, LARGEST_PIECE);
    if (splittable && bytes > largest && bytes <= workspace.room()) {
      long wanted = Math.max(Partitions.FEWEST_PIECES, 2 * bytes / Math.max(1, largest));
      split(rows, (int) Math.min(wanted, Partitions.mostPieces(workspace)), depth).drain(this::run);
    } else {
      run(rows);
    }
  }

  private Partitions split(List<RowStore> rows, int count, int depth) throws HiveException {
    workspace.countSplit();
    Partitions made = new Partitions(workspace, rows.size(), count, Partitions.Purpose.CELL, depth);
    for (ShuffleInput input : inputs) {
      int[] keys = splitKeys[input.number];
      try (RowStore store = rows.get(input.number)) {
        store.forEach(chunk -> made.add(input.number, chunk, made.piecesOf(chunk, keys)));
      }
    }
    return made;
  }

  private void run(List<RowStore> rows) throws HiveException {
    start(rows);
    schedule().finish();
  }

  private void start(List<RowStore> rows) {
    schedule().start();
    for (ShuffleInput input : inputs) {
      RowStore store = rows.get(input.number);
      for (int reader = 0; store.count() > 0 && reader < input.readers.size(); reader++) {
        schedule.add(input.readers.get(reader).port, input.rowsOf(reader, store));
      }
    }
  }

  void deliver(Port port, Chunk rows) throws HiveException {
    schedule().deliver(port, rows);
  }

  /** Made late, since the steps are initialized after their Demux. */
  private StepSchedule schedule() {
    schedule = schedule == null ? new StepSchedule(steps, workspace) : schedule;
    return schedule;
  }

  private static long bytes(List<RowStore> rows) {
    return rows.stream().mapToLong(RowStore::bytes).sum();
  }
}
