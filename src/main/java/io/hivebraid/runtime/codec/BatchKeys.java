package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Copies some columns of a batch, so that they can be looked up. */
public final class BatchKeys {
  /** The numbers from 0 on, which no one may change. */
  public static final int[] ALL_ROWS = IntStream.range(0, Chunk.ROWS).toArray();

  private final Codec[] codecs;
  private final int[] columns;

  public BatchKeys(List<TypeInfo> types, int[] columns) throws HiveException {
    codecs = Codec.of(types);
    this.columns = columns;
  }

  /** The numbers of a batch's rows, which the caller must not change. */
  public static int[] rows(VectorizedRowBatch batch) {
    return batch.selectedInUse ? batch.selected : ALL_ROWS;
  }

  public Chunk read(VectorizedRowBatch batch) throws HiveException {
    Column[] keys = new Column[codecs.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = codecs[i].newColumn(batch.size);
      codecs[i].addVector(batch.cols[columns[i]], rows(batch), 0, batch.size, keys[i]);
    }
    return new Chunk(keys, batch.size);
  }
}
