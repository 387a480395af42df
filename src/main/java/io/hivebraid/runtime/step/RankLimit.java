package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Drops the sorted rows that come after a partition's first few distinct values. No ranking
 * function gives them a rank within that number. Part of the plan.
 */
public final class RankLimit implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] partition;
  private final int[] order;
  final int ranks;

  public RankLimit(int[] partition, int[] order, int ranks) {
    this.partition = partition.clone();
    this.order = order.clone();
    this.ranks = ranks;
  }

  /** A sink for the rows of whole partitions, which passes on those within the limit. */
  public ChunkSink before(ChunkSink out) {
    return new ChunkSink() {
      private Chunk previous;
      private int previousRow;
      private long rank;

      @Override
      public void accept(Chunk rows) throws HiveException {
        int[] kept = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < kept.length; row++) {
          if (previous == null || differs(partition, rows, row)) {
            rank = 1;
          } else if (rank <= ranks && differs(order, rows, row)) {
            rank++;
          }
          previous = rows;
          previousRow = row;
          kept[count] = row;
          count += rank <= ranks ? 1 : 0;
        }
        rows.emit(kept, 0, count, out);
      }

      private boolean differs(int[] columns, Chunk rows, int row) {
        for (int column : columns) {
          if (!rows.column(column).same(row, previous.column(column), previousRow)) {
            return true;
          }
        }
        return false;
      }
    };
  }
}
