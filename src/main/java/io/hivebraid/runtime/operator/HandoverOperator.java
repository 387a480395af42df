package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Takes rows to a later step of the same cell. */
public final class HandoverOperator extends BraidOperator<HandoverDesc> implements ChunkTaker {
  private static final long serialVersionUID = 1L;

  private transient CellRunner runner;
  private transient ColumnReader columnReader;
  private transient RowBuffer buffer;

  /** For Kryo. */
  HandoverOperator() {}

  public HandoverOperator(CompilationOpContext context, HandoverDesc desc) {
    super(context, desc);
  }

  void deliverTo(CellRunner cellRunner) {
    runner = cellRunner;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    columnReader =
        conf.stepColumns() == null ? new ColumnReader(conf, inputObjInspectors[0]) : null;
    buffer = new RowBuffer(conf.types(), Chunk.ROWS / 2, Chunk.BYTES, this::deliver);
  }

  @Override
  public void takeChunk(Chunk rows) throws HiveException {
    deliver(rows.project(conf.stepColumns()));
  }

  /** Directly below a step it gets chunks, and ignores what the step forwards to its siblings. */
  @Override
  public void process(Object row, int tag) throws HiveException {
    if (columnReader != null) {
      columnReader.addAll(row, buffer);
    }
  }

  private void deliver(Chunk rows) throws HiveException {
    runTimeNumRows += rows.size();
    runner.deliver(conf.port(), rows);
  }

  @Override
  public void flush() throws HiveException {
    buffer.flush();
  }

  /** Rows that an operator above held back until now must fail the task, not vanish. */
  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort && buffer != null) {
      buffer.flush();
    }
    runner = null;
  }

  @Override
  public String getName() {
    return "CELLHANDOVER";
  }
}
