package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Timers;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A stable sort. What outgrows its memory is stored in sorted runs, which are then merged. */
public final class Sorter implements ChunkSink {
  private static final int MOST_RUNS_MERGED = 512;
  private static final long LEAST_MERGE_BYTES = 16L * Chunk.BYTES;
  private static final int BYTES_PER_ROW = 2 * Long.BYTES + 2 * Integer.BYTES;

  private final Workspace workspace;
  private final SortOrder order;
  private final RankLimit limit;
  private final Workspace.Lease lease;
  private final List<Chunk> buffer = new ArrayList<>();
  private List<RowStore> runs = new ArrayList<>();
  private int bufferedRows;
  private long bufferedBytes;
  private long widestRow;

  /**
   * An empty sorter.
   *
   * @param limit which of the sorted rows are wanted; null if all
   */
  public Sorter(Workspace workspace, SortOrder order, RankLimit limit) {
    this.workspace = workspace;
    this.order = order;
    this.limit = limit;
    lease = workspace.newLease();
  }

  /** Whether more rows would make it store a run. */
  public boolean isFull() {
    return bufferedBytes > lease.limit();
  }

  @Override
  public void accept(Chunk rows) throws HiveException {
    if (isFull()) {
      runs.add(store(sortBuffer()));
    }
    buffer.add(rows);
    bufferedRows += rows.size();
    bufferedBytes += rows.bytes() + (long) rows.size() * BYTES_PER_ROW;
    widestRow = Math.max(widestRow, rows.widestRow());
    lease.hold(bufferedBytes);
  }

  /** Ends the input. Reading the cursor to its end frees the sorter's memory and files. */
  public Rows.Cursor sorted() throws HiveException {
    if (runs.isEmpty()) {
      return sortBuffer();
    }
    runs.add(store(sortBuffer()));
    // A merge holds one chunk of each run.
    long chunks = Math.max(LEAST_MERGE_BYTES, lease.limit()) / (Chunk.BYTES + widestRow);
    int fanIn = (int) Math.max(2, Math.min(MOST_RUNS_MERGED, chunks));
    while (runs.size() > fanIn) {
      mergeSome(fanIn);
    }
    return limited(new RunMerger(runs, order));
  }

  /** Merges neighbouring runs, but no more than it takes for one merge to do the rest. */
  private void mergeSome(int fanIn) throws HiveException {
    List<RowStore> fewer = new ArrayList<>();
    for (int first = 0, count; first < runs.size(); first += count) {
      int left = runs.size() - first;
      count = Math.max(1, Math.min(Math.min(fanIn, left), fewer.size() + left - fanIn + 1));
      List<RowStore> some = runs.subList(first, first + count);
      fewer.add(count == 1 ? some.get(0) : store(limited(new RunMerger(some, order))));
    }
    runs = fewer;
  }

  private RowStore store(Rows.Cursor rows) throws HiveException {
    RowStore run = workspace.newStore();
    rows.drainTo(run);
    run.seal();
    return run;
  }

  /** A row that is beyond the limit among some rows is beyond it among all. */
  private Rows.Cursor limited(Rows.Cursor rows) {
    return limit == null ? rows : limit.apply(rows);
  }

  private Rows.Cursor sortBuffer() {
    if (bufferedRows == 0) {
      return () -> null;
    }
    long start = System.nanoTime();
    ChunkBuilder all = new ChunkBuilder(bufferedRows);
    for (int i = 0; i < buffer.size(); i++) {
      all.addAll(buffer.set(i, null));
    }
    buffer.clear();
    bufferedRows = 0;
    bufferedBytes = 0;
    Chunk rows = all.take();
    int[] numbers = PrefixSort.sort(rows, order);
    int wanted = limit == null ? numbers.length : limit.keep(rows, numbers);
    workspace.timers().add(Timers.Phase.SORT, start);
    return new Rows.Cursor() {
      private int done;

      @Override
      public Chunk next() throws HiveException {
        if (done == wanted) {
          lease.close();
          return null;
        }
        workspace.progress();
        Chunk some = rows.select(numbers, done, rows.fitting(numbers, done, wanted - done));
        done += some.size();
        return some;
      }
    };
  }
}
