package io.hivebraid.runtime.broadcast;

import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.data.Chunk;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.fast.DeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;

/** Makes chunks of the keys or the values that one of Hive's sinks has serialized. */
final class RowReader {
  private final VectorDeserializeRow<DeserializeRead> fields;
  private final VectorizedRowBatch batch;
  private final BatchKeys columns;
  private long bytes;

  RowReader(DeserializeRead format) throws HiveException {
    List<TypeInfo> types = Arrays.asList(format.typeInfos());
    batch = new VectorizedRowBatch(types.size());
    Arrays.setAll(batch.cols, i -> VectorizedBatchUtil.createColumnVector(types.get(i)));
    batch.reset();
    fields = new VectorDeserializeRow<>(format);
    fields.init();
    columns = new BatchKeys(types, IntStream.range(0, types.size()).toArray());
  }

  void add(BytesWritable row) throws IOException {
    if (batch.numCols > 0) {
      fields.setBytes(row.getBytes(), 0, row.getLength());
      fields.deserialize(batch, batch.size);
      bytes += row.getLength();
    }
    batch.size++;
  }

  boolean isFull() {
    return batch.size == Chunk.ROWS || bytes >= Chunk.BYTES;
  }

  /** The rows that were added since the last call. */
  Chunk take() throws HiveException {
    Chunk rows = columns.read(batch);
    batch.reset();
    bytes = 0;
    return rows;
  }
}
