package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A stable merge sort that keeps within the workspace's budget. */
public final class Sorter {
  private static final int FAN_IN = 16;
  private static final int BYTES_PER_ROW = Long.BYTES + 2 * Integer.BYTES;

  private final Workspace workspace;
  private final SortOrder order;

  public Sorter(Workspace workspace, SortOrder order) {
    this.workspace = workspace;
    this.order = order;
  }

  public void sort(Rows rows, ChunkSink out) throws HiveException {
    long budget = workspace.stepBudget();
    if (rows.bytes() + rows.count() * BYTES_PER_ROW <= budget) {
      rows.forEachSlice(budget, BYTES_PER_ROW, slice -> sortSlice(slice, out));
      return;
    }
    List<RowStore> runs = new ArrayList<>();
    rows.forEachSlice(
        budget,
        BYTES_PER_ROW,
        slice -> {
          RowStore run = workspace.newStore();
          sortSlice(slice, run);
          runs.add(run);
        });
    mergeAll(runs, out);
  }

  private void sortSlice(Chunk slice, ChunkSink out) throws HiveException {
    PrefixSort prefixes = new PrefixSort(slice, order);
    int[] rows = prefixes.rows();
    if (!prefixes.isWhole()) {
      int[] spare = rows.clone();
      for (int from = 0, to; from < rows.length; from = to) {
        to = prefixes.endOfTie(from);
        mergeSort(slice, spare, rows, from, to);
      }
    }
    slice.emit(rows, 0, rows.length, out);
  }

  /**
   * Sorts a range into {@code target}. Java's own sorts take a comparator only for boxed values.
   */
  private void mergeSort(Chunk slice, int[] spare, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(slice, target, spare, from, middle);
    mergeSort(slice, target, spare, middle, to);
    if (order.compare(slice, spare[middle - 1], slice, spare[middle]) <= 0) {
      System.arraycopy(spare, from, target, from, to - from);
      return;
    }
    for (int i = from, left = from, right = middle; i < to; i++) {
      boolean takeLeft =
          right == to
              || left < middle && order.compare(slice, spare[left], slice, spare[right]) <= 0;
      target[i] = spare[takeLeft ? left++ : right++];
    }
  }

  private void mergeAll(List<RowStore> runs, ChunkSink out) throws HiveException {
    if (runs.size() <= FAN_IN) {
      merge(runs, out);
      return;
    }
    List<RowStore> longer = new ArrayList<>();
    for (int first = 0; first < runs.size(); first += FAN_IN) {
      RowStore run = workspace.newStore();
      merge(runs.subList(first, Math.min(runs.size(), first + FAN_IN)), run);
      longer.add(run);
    }
    mergeAll(longer, out);
  }

  private void merge(List<RowStore> runs, ChunkSink out) throws HiveException {
    PriorityQueue<Head> heads = new PriorityQueue<>(this::compareHeads);
    for (int i = 0; i < runs.size(); i++) {
      Head head = new Head(i, runs.get(i).cursor());
      if (head.advance()) {
        heads.add(head);
      }
    }
    ChunkBuilder merged = new ChunkBuilder(Chunk.ROWS);
    while (!heads.isEmpty()) {
      Head head = heads.poll();
      merged.add(head.chunk, head.row);
      if (head.advance()) {
        heads.add(head);
      }
      if (heads.isEmpty() || merged.isFull()) {
        out.accept(merged.take());
      }
    }
    for (RowStore run : runs) {
      run.close();
    }
  }

  private int compareHeads(Head one, Head other) {
    int result = order.compare(one.chunk, one.row, other.chunk, other.row);
    return result != 0 ? result : Integer.compare(one.run, other.run);
  }

  /** The next row of one sorted run. */
  private static final class Head {
    private final int run;
    private final Rows.Cursor cursor;
    private Chunk chunk;
    private int row;

    Head(int run, Rows.Cursor cursor) {
      this.run = run;
      this.cursor = cursor;
    }

    boolean advance() throws HiveException {
      if (chunk == null || ++row == chunk.size()) {
        chunk = cursor.next();
        row = 0;
      }
      return chunk != null;
    }
  }
}
