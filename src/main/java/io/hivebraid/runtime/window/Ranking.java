package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Rows;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The functions of a row's place in its partition. */
final class Ranking implements WindowFunction {
  private final WindowCall call;
  private final Runs partitions;
  private final Runs ranks;
  private long denseRank;

  Ranking(WindowCall call, Rows rows) throws HiveException {
    this.call = call;
    partitions = new Runs(rows, WindowKeys.PARTITION);
    ranks = new Runs(rows, WindowKeys.RANK);
  }

  @Override
  public Column next(Chunk rows, long first) throws HiveException {
    partitions.advance(rows, first);
    ranks.advance(rows, first);
    long[] values = new long[rows.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = value(row, first + row);
    }
    return new LongColumn(values, values.length);
  }

  private long value(int row, long position) {
    long start = partitions.start[row];
    long size = partitions.end[row] - start;
    switch (call.kind) {
      case ROW_NUMBER:
        return position - start + 1;
      case RANK:
        return ranks.start[row] - start + 1;
      case DENSE_RANK:
        denseRank = position == start ? 1 : denseRank + (position == ranks.start[row] ? 1 : 0);
        return denseRank;
      case PERCENT_RANK:
        return FloatingCodec.encode((double) (ranks.start[row] - start) / Math.max(1, size - 1));
      case CUME_DIST:
        return FloatingCodec.encode((double) (ranks.end[row] - start) / size);
      default:
        return tile(position - start, size);
    }
  }

  /** The first tiles each take one of the rows that are left over. */
  private long tile(long index, long size) {
    long least = size / call.amount;
    long larger = size % call.amount;
    return 1 + (index < larger * (least + 1) ? index / (least + 1) : (index - larger) / least);
  }
}
