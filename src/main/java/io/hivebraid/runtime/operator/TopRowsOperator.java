package io.hivebraid.runtime.operator;

import com.google.common.primitives.Ints;
import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.step.TopRows;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Stands before the vectorized sink of an ORDER BY with a LIMIT, and gives it a task's leaders. */
public final class TopRowsOperator extends BraidOperator<TopRowsDesc> {
  private static final long serialVersionUID = 1L;

  /** A Mux may be in the same task, and a sort takes a copy. */
  private static final int MEMORY_PARTS = 4;

  private transient Codec[] codecs;
  private transient TopRows top;
  private transient VectorizedRowBatch output;

  /** For Kryo. */
  TopRowsOperator() {}

  public TopRowsOperator(CompilationOpContext context, TopRowsDesc desc) {
    super(context, desc);
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    codecs = Codec.of(conf.types);
    long bytes = memory(conf.memory) / MEMORY_PARTS;
    top = new TopRows(conf.order, codecs.length, conf.getRows(), bytes, this::send);
    output = new VectorizedRowBatch(Ints.max(conf.columns) + 1);
    for (int i = 0; i < codecs.length; i++) {
      output.cols[conf.columns[i]] = VectorizedBatchUtil.createColumnVector(conf.types.get(i));
    }
  }

  @Override
  public void process(Object row, int tag) throws HiveException {
    VectorizedRowBatch batch = (VectorizedRowBatch) row;
    top.accept(
        (column, rows, count) -> {
          Column values = codecs[column].newColumn(count);
          codecs[column].addVector(batch.cols[conf.columns[column]], rows, 0, count, values);
          return values;
        },
        BatchKeys.rows(batch),
        batch.size);
  }

  private void send(Chunk rows) throws HiveException {
    output.size = rows.size();
    for (int i = 0; i < codecs.length; i++) {
      ColumnVector vector = output.cols[conf.columns[i]];
      vector.reset();
      vector.init();
      codecs[i].toVector(rows.column(i), 0, rows.size(), vector);
    }
    runTimeNumRows += rows.size();
    childOperatorsArray[0].process(output, 0);
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort && top != null) {
      top.finish();
    }
    top = null;
    output = null;
  }

  @Override
  public String getName() {
    return "TOPROWS";
  }
}
