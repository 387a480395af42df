package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Chunk;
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
  public VectorizedRowBatch get(Chunk rows, int from) {
    batch.reset();
    batch.size = Math.min(Chunk.ROWS, rows.size() - from);
    for (int i = 0; i < codecs.length; i++) {
      codecs[i].toVector(rows.column(i), from, batch.size, batch.cols[positions[i]]);
    }
    return batch;
  }
}
