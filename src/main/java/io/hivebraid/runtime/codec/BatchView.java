package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Shows the rows of a chunk to Hive's vectorized operators, a batch at a time. */
public final class BatchView {
  private final Codec[] codecs;
  private final int[] positions;
  private final VectorizedRowBatch batch;

  /** A view whose column {@code i} fills the batch's column {@code positions[i]}. */
  public BatchView(Schema schema, VectorizedRowBatchCtx layout, int[] positions)
      throws HiveException {
    this.codecs = Codec.of(schema.types());
    this.positions = positions;
    this.batch = layout.createVectorizedRowBatch();
  }

  /** The rows from {@code from} on, as many as a batch holds; valid until the next call. */
  public VectorizedRowBatch get(Chunk rows, int from) throws HiveException {
    return get(rows, from, Math.min(Chunk.ROWS, rows.size() - from), 0);
  }

  /** Some rows that agree on their first {@code repeating} columns. */
  public VectorizedRowBatch get(Chunk rows, int from, int count, int repeating)
      throws HiveException {
    batch.reset();
    batch.size = count;
    for (int i = 0; i < codecs.length; i++) {
      ColumnVector vector = batch.cols[positions[i]];
      codecs[i].toVector(rows.column(i), from, i < repeating ? 1 : count, vector);
      vector.isRepeating = i < repeating;
    }
    return batch;
  }
}
