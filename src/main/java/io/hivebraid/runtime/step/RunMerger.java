package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Merges sorted runs, and drops them at the end. Of equal rows, the earlier run's comes first. */
final class RunMerger implements Rows.Cursor {
  private final PriorityQueue<Head> heads;

  RunMerger(List<RowStore> runs, SortOrder order) throws HiveException {
    heads =
        new PriorityQueue<>(
            (one, other) -> {
              int result = order.compare(one.chunk, one.row, other.chunk, other.row);
              return result != 0 ? result : Integer.compare(one.number, other.number);
            });
    for (int i = 0; i < runs.size(); i++) {
      Head head = new Head(i, runs.get(i));
      if (head.advance()) {
        heads.add(head);
      }
    }
  }

  @Override
  public Chunk next() throws HiveException {
    ChunkBuilder merged = new ChunkBuilder(Chunk.ROWS);
    for (long bytes = 0; !heads.isEmpty() && merged.size() < Chunk.ROWS && bytes < Chunk.BYTES; ) {
      Head head = heads.poll();
      merged.add(head.chunk, head.row);
      bytes += head.chunk.bytes(head.row);
      if (head.advance()) {
        heads.add(head);
      }
    }
    return merged.size() == 0 ? null : merged.take();
  }

  /** The next row of one run. */
  private static final class Head {
    private final int number;
    private final RowStore run;
    private final Rows.Cursor cursor;
    private Chunk chunk;
    private int row;

    Head(int number, RowStore run) throws HiveException {
      this.number = number;
      this.run = run;
      cursor = run.cursor();
    }

    boolean advance() throws HiveException {
      if (chunk == null || ++row == chunk.size()) {
        chunk = cursor.next();
        row = 0;
      }
      if (chunk == null) {
        run.close();
      }
      return chunk != null;
    }
  }
}
