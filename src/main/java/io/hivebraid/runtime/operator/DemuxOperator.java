package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Rechunker;
import io.hivebraid.runtime.store.Timers;
import io.hivebraid.runtime.store.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** The root of a fused reducer. It collects one cell at a time and has the steps work on it. */
public final class DemuxOperator extends BraidOperator<DemuxDesc> {
  private static final long serialVersionUID = 1L;

  private transient CellRecords.Reader records;
  private transient Workspace workspace;
  private transient CellRunner runner;

  /** The rows of the input that is being read; null between cells. */
  private transient Rechunker reading;

  private transient int input;
  private transient int cell;
  private transient long cells;
  private transient long rows;
  private transient ReducerLoads loads;

  /** After a failure the engine may still close its operators as if all were well. */
  private transient boolean failed;

  /** For Kryo. */
  DemuxOperator() {}

  public DemuxOperator(CompilationOpContext context, DemuxDesc desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    records = new CellRecords.Reader(inputObjInspectors[0]);
    workspace = new Workspace(memory(conf.memory()), new LocalDirectories(hconf), this::beat);
    List<StepOperator> steps =
        childOperators.stream().map(StepOperator.class::cast).collect(Collectors.toList());
    runner = new CellRunner(conf.inputs(), steps, workspace);
    steps.forEach(step -> step.workIn(workspace, runner));
    reading = null;
    cells = 0;
    rows = 0;
    loads = new ReducerLoads(conf.partitions());
    failed = false;
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    if (records.input(row) == ReducerLoads.INPUT) {
      loads.add(records.block(row));
      return;
    }
    boolean succeeded = false;
    try {
      if (reading != null && records.cell(row) != cell) {
        finishCell();
      }
      if (reading == null || records.input(row) != input) {
        startInput(records.input(row));
        cell = records.cell(row);
        workspace.enter(cell);
      }
      long start = System.nanoTime();
      Chunk block = records.block(row);
      workspace.timers().add(Timers.Phase.PACK, start);
      runTimeNumRows += block.size();
      rows += block.size();
      reading.accept(block);
      succeeded = true;
    } finally {
      failed |= !succeeded;
    }
  }

  /** Where blocks end depends on the senders' memory, so it must not show in the output. */
  private void startInput(int number) throws HiveException {
    if (reading != null) {
      reading.flush();
    }
    input = number;
    reading = new Rechunker(chunk -> runner.add(number, chunk));
  }

  private void finishCell() throws HiveException {
    reading.flush();
    runner.finishCell();
    reading = null;
    cells++;
  }

  private void beat() throws HiveException {
    if (abortOp.get() || Thread.currentThread().isInterrupted()) {
      throw new HiveException("The task was cancelled");
    }
    MapredContext task = MapredContext.get();
    if (task instanceof TezContext) {
      // Tez's reporter drops this news.
      ((TezContext) task).getTezProcessorContext().notifyProgress();
    } else if (reporter != null) {
      reporter.progress();
    }
  }

  @Override
  public void close(boolean abort) throws HiveException {
    super.close(abort || failed);
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (workspace == null) {
      return;
    }
    Workspace used = workspace;
    try (Workspace closed = used) {
      if (!abort && reading != null) {
        finishCell();
      }
      count("BRAID_CELL_SPLITS", closed.splits());
    } catch (IOException e) {
      throw new HiveException("Braid could not remove a spill file: " + e, e);
    } finally {
      reading = null;
      runner = null;
      workspace = null;
    }
    count(used.timers());
    count("BRAID_CELLS", cells);
    count("BRAID_CELL_ROWS", rows);
    long fullest = conf.partitions() > 1 ? loads.fullest() : rows;
    count("BRAID_FULLEST_REDUCER_ROWS", fullest);
    // Only the first reducer knows the fullest, so the keys too are counted once.
    count("BRAID_HOT_KEYS", fullest > 0 ? conf.hotKeys() : 0);
    count("BRAID_SPILLS", used.spills());
    count("BRAID_SPILLED_BYTES", used.spilledBytes());
  }

  @Override
  public String getName() {
    return "CELLDEMUX";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.DEMUX;
  }
}
