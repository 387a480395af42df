package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.RowsUnion;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** One step at work on one cell. It stores the rows that its kernel cannot take yet. */
final class StepRun {
  private final StepOperator step;
  private final Workspace workspace;
  private final RowsUnion[] inputs;
  private final RowStore[] stored;
  private final DuplicateFilter[] filters;

  /** For each port, the steps that may still give it rows. */
  private final int[] sources;

  private boolean hasRows;
  private Pipe output;

  /** The kernel's streaming port, once it is open. */
  private Pipe stream;

  StepRun(StepOperator step, Workspace workspace) {
    this.step = step;
    this.workspace = workspace;
    sources = new int[step.getConf().ports()];
    stored = new RowStore[sources.length];
    filters = new DuplicateFilter[sources.length];
    inputs = new RowsUnion[sources.length];
    Arrays.setAll(inputs, port -> new RowsUnion());
  }

  void expectSource(int port) {
    if (sources[port]++ == 0 && step.kernel().ignoresDuplicates(port)) {
      filters[port] = new DuplicateFilter(workspace);
    }
  }

  void endSource(int port) {
    if (--sources[port] == 0 && filters[port] != null) {
      filters[port].close();
    }
  }

  void add(int port, Rows rows) {
    hasRows = true;
    inputs[port].add(rows);
  }

  void deliver(int port, Chunk delivered) throws HiveException {
    Chunk rows = filters[port] == null ? delivered : filters[port].apply(delivered);
    if (rows.size() == 0) {
      return;
    }
    hasRows = true;
    if (stream == null && step.kernel().streams(port) && othersAreComplete(port)) {
      output = step.openOutput();
      stream = step.kernel().open(Arrays.asList(inputs), port, output);
      inputs[port].forEach(stream);
    }
    if (stream != null) {
      stream.accept(rows);
      return;
    }
    if (stored[port] == null) {
      stored[port] = workspace.newStore();
      inputs[port].add(stored[port]);
    }
    stored[port].accept(rows);
  }

  private boolean othersAreComplete(int port) {
    return Arrays.stream(sources).sum() == sources[port];
  }

  /** When this returns, later steps have all the rows that come of this cell. */
  void finish() throws HiveException {
    if (!hasRows) {
      return;
    }
    if (stream == null) {
      output = step.openOutput();
      step.kernel().run(Arrays.asList(inputs), output);
    } else {
      stream.finish();
    }
    for (RowStore store : stored) {
      if (store != null) {
        store.close();
      }
    }
    output.finish();
  }
}
