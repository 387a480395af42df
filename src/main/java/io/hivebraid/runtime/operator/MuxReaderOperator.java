package io.hivebraid.runtime.operator;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Tells a shared Mux which rows one reader's filters kept, and gives it that reader's columns. */
public final class MuxReaderOperator extends BraidOperator<MuxReaderDesc> {
  private static final long serialVersionUID = 1L;

  private MuxOperator mux;
  private transient ColumnReader columnReader;

  /** For Kryo. */
  MuxReaderOperator() {}

  public MuxReaderOperator(CompilationOpContext context, MuxReaderDesc desc, MuxOperator mux) {
    super(context, desc);
    this.mux = mux;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    columnReader = new ColumnReader(conf, inputObjInspectors[0]);
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    if (columnReader.takesBatches()) {
      VectorizedRowBatch batch = (VectorizedRowBatch) row;
      runTimeNumRows += batch.size;
      mux.sharedRows().addBatch(batch, columnReader, conf.bit(), conf.positions());
    } else {
      runTimeNumRows++;
      mux.sharedRows().addRow(row, columnReader, conf.bit(), conf.positions());
    }
  }

  @Override
  public String getName() {
    return "CELLREADER";
  }
}
