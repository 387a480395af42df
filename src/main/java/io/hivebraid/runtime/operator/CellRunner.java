package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Splitter;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Runs the steps of a Demux on one cell, or on pieces of it if it is large. */
final class CellRunner {
  private static final int SPLIT_SEED = 1;

  /** Larger pieces would fit in memory, but their hash tables would not fit in any cache. */
  private static final long LARGEST_PIECE = 8 << 20;

  private final List<ShuffleInput> inputs;
  private final List<StepOperator> steps;
  private final Workspace workspace;
  private final int[][] splitKeys;
  private final int[] picked = new int[Chunk.ROWS];

  /** For each step that has not run yet, the rows at each of its ports. */
  private final RowStore[][] ports;

  CellRunner(List<ShuffleInput> inputs, List<StepOperator> steps, Workspace workspace) {
    this.inputs = inputs;
    this.steps = steps;
    this.workspace = workspace;
    splitKeys = inputs.stream().map(input -> input.router.splitKeys()).toArray(int[][]::new);
    ports = new RowStore[steps.size()][];
  }

  void run(List<Rows> cell) throws HiveException {
    run(cell, Arrays.asList(splitKeys).contains(null) ? Splitter.INDIVISIBLE : 0);
  }

  private void run(List<Rows> rows, int depth) throws HiveException {
    long largest = Math.min(workspace.stepBudget() / 2, LARGEST_PIECE);
    if (depth != Splitter.INDIVISIBLE && Splitter.bytes(rows) > largest) {
      Splitter.split(workspace, rows, splitKeys, SPLIT_SEED, depth, this::run);
      return;
    }
    for (int step = 0; step < ports.length; step++) {
      ports[step] = new RowStore[steps.get(step).getConf().ports()];
      Arrays.setAll(ports[step], port -> workspace.newStore());
    }
    for (ShuffleInput input : inputs) {
      rows.get(input.number).forEach(chunk -> deal(input, chunk));
    }
    for (int step = 0; step < ports.length; step++) {
      RowStore[] ready = ports[step];
      ports[step] = null;
      steps.get(step).runCell(Arrays.asList(ready));
      for (RowStore port : ready) {
        port.close();
      }
    }
  }

  /** Gives each reader its own rows and columns. */
  private void deal(ShuffleInput input, Chunk rows) throws HiveException {
    for (int index = 0; index < input.readers.size(); index++) {
      ShuffleInput.Reader reader = input.readers.get(index);
      Chunk columns = rows.project(reader.columns);
      if (!input.isShared()) {
        deliver(reader.port, columns);
        continue;
      }
      long[] masks = ((LongColumn) rows.column(rows.width() - 1)).values();
      for (int from = 0; from < rows.size(); from += picked.length) {
        int count = 0;
        for (int row = from; row < Math.min(rows.size(), from + picked.length); row++) {
          picked[count] = row;
          count += (int) (masks[row] >>> index & 1);
        }
        if (count > 0) {
          deliver(reader.port, count == rows.size() ? columns : columns.select(picked, 0, count));
        }
      }
    }
  }

  void deliver(Port port, Chunk rows) throws HiveException {
    RowStore[] waiting = ports[port.step() - 1];
    if (waiting == null) {
      throw new HiveException("Braid fault: rows reached " + port + " after it had run");
    }
    waiting[port.index()].accept(rows);
  }
}
