package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;

/**
 * The rows in each partition of a shuffle. An engine only adds counters up, so each Mux sends its
 * tally to the first reducer, which finds the fullest.
 */
final class ReducerLoads {
  /** The number of the input under which a tally travels. */
  static final int INPUT = -1;

  private final long[] rows;

  ReducerLoads(int partitions) {
    rows = new long[partitions];
  }

  void add(int cell, long count) {
    rows[cell % rows.length] += count;
  }

  Chunk toChunk() {
    return new Chunk(new Column[] {new LongColumn(rows, rows.length)}, rows.length);
  }

  void add(Chunk tally) {
    for (int partition = 0; partition < tally.size(); partition++) {
      add(partition, ((LongColumn) tally.column(0)).get(partition));
    }
  }

  /** Tez may have started fewer reducers, each for some consecutive partitions. */
  long fullest() {
    MapredContext task = MapredContext.get();
    int reducers =
        task instanceof TezContext
            ? ((TezContext) task).getTezProcessorContext().getVertexParallelism()
            : rows.length;
    int range = (rows.length + reducers - 1) / reducers;
    long most = 0;
    for (int from = 0; from < rows.length; from += range) {
      most = Math.max(most, Arrays.stream(rows, from, Math.min(rows.length, from + range)).sum());
    }
    return most;
  }
}
