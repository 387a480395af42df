package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Rows;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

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

  /** The same limit on other columns, given the new position of each. */
  public RankLimit on(int[] positions) {
    return new RankLimit(
        Arrays.stream(partition).map(column -> positions[column]).toArray(),
        Arrays.stream(order).map(column -> positions[column]).toArray(),
        ranks);
  }

  /** Whether {@link #leaders} can drop rows before they are sorted. */
  public boolean allowsLeaders() {
    return ranks > 0 && ranks <= Leaders.MOST_RANKS;
  }

  /** Drops unsorted rows that will be beyond the limit once they are in the given order. */
  Pipe leaders(SortOrder sorted, LongPredicate fits, ChunkSink out) {
    return new Leaders(partition, sorted.only(order), ranks, fits, out);
  }

  /** The rows within the limit, of a sorted stream. */
  Rows.Cursor apply(Rows.Cursor sorted) {
    Ranker ranker = new Ranker();
    return () -> {
      for (Chunk rows = sorted.next(); rows != null; rows = sorted.next()) {
        int[] numbers = IntStream.range(0, rows.size()).toArray();
        int count = ranker.keep(rows, numbers);
        if (count > 0) {
          return rows.keep(numbers, count);
        }
      }
      return null;
    };
  }

  /** Moves those of some sorted row numbers that are within the limit to the front; how many. */
  int keep(Chunk rows, int[] sorted) {
    return new Ranker().keep(rows, sorted);
  }

  /** Tracks the dense rank along sorted rows. */
  private final class Ranker {
    private Chunk previous;
    private int previousRow;
    private long rank;

    int keep(Chunk rows, int[] numbers) {
      int count = 0;
      for (int row : numbers) {
        if (previous == null || differs(partition, rows, row)) {
          rank = 1;
        } else if (rank <= ranks && differs(order, rows, row)) {
          rank++;
        }
        previous = rows;
        previousRow = row;
        numbers[count] = row;
        count += rank <= ranks ? 1 : 0;
      }
      return count;
    }

    private boolean differs(int[] columns, Chunk rows, int row) {
      for (int column : columns) {
        if (!rows.column(column).same(row, previous.column(column), previousRow)) {
          return true;
        }
      }
      return false;
    }
  }
}
