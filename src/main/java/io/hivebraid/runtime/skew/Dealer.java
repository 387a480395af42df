package io.hivebraid.runtime.skew;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Chooses the slice of each row of a hot key, so that a task's slices do not depend on the order of
 * its rows. Most rows go by their hash.
 *
 * <p>That alone would leave equal rows together, and all may be equal. So a key has some places,
 * each of which holds back and counts the least of the rows that hash to it. Which rows those are
 * in the end does not depend on the order. They are then dealt out in turn, from the first slice
 * on, so that one gets a row of every key that the task has seen.
 */
final class Dealer {
  /** In place of a slice, for a row that is sent later. */
  static final int HELD = -1;

  private static final int MOST_PLACES = 4096;
  private static final int MOST_PLACES_OF_KEY = 128;

  /** All of a key's rows that are wider than this compete for one place. */
  private static final int NARROW_BYTES = 1024;

  /** Takes rows that were held back, with the key and the slice of each. */
  interface Outlet {
    void accept(Chunk rows, int[] keyOf, int[] sliceOf) throws HiveException;
  }

  private final int[] slices;
  private final Outlet out;
  private final int placesOfKey;
  private final Chunk[] held;
  private final long[] hashes;
  private final long[] counts;

  private final ChunkBuilder released = new ChunkBuilder(0);
  private final int[] releasedKeys = new int[4 * Chunk.ROWS];
  private final int[] releasedSlices = new int[releasedKeys.length];

  /**
   * A dealer for one task.
   *
   * @param slices the number that each key has
   * @param holds false unless a retried task has the very same rows
   */
  Dealer(int[] slices, boolean holds, Outlet out) {
    this.slices = slices;
    this.out = out;
    placesOfKey =
        holds ? Math.max(1, Math.min(MOST_PLACES_OF_KEY, MOST_PLACES / slices.length)) : 0;
    held = new Chunk[placesOfKey * slices.length];
    hashes = new long[held.length];
    counts = new long[held.length];
  }

  /** Sets the slice of each row whose key is not {@link KeyTable#ABSENT}. */
  void deal(Chunk rows, int[] keyOf, long[] hashOf, int[] sliceOf) throws HiveException {
    boolean areNarrow = rows.widestRow() <= NARROW_BYTES;
    for (int row = 0; row < keyOf.length; row++) {
      int key = keyOf[row];
      if (key == KeyTable.ABSENT) {
        continue;
      }
      long hash = hashOf[row];
      sliceOf[row] = slice(key, hash);
      if (placesOfKey > 0 && slices[key] > 1) {
        boolean isNarrow = areNarrow || rows.bytes(row) <= NARROW_BYTES;
        int place = key * placesOfKey + (isNarrow ? (char) hash * placesOfKey >>> 16 : 0);
        sliceOf[row] = hold(place, rows, row, hash) ? HELD : sliceOf[row];
      }
    }
  }

  private int slice(int key, long hash) {
    return (int) ((hash >>> 32) * slices[key] >>> 32);
  }

  private boolean hold(int place, Chunk rows, int row, long hash) throws HiveException {
    int order = held[place] == null ? -1 : Long.compare(hash << 16, hashes[place] << 16);
    for (int i = 0; order == 0 && i < rows.width(); i++) {
      order = compare(rows.column(i), row, held[place].column(i));
    }
    if (order < 0) {
      int key = place / placesOfKey;
      for (; counts[place] > 0; counts[place]--) {
        release(held[place], key, slice(key, hashes[place]));
      }
      held[place] = rows.select(new int[] {row}, 0, 1);
      hashes[place] = hash;
    }
    counts[place] += order <= 0 ? 1 : 0;
    return order <= 0;
  }

  private static int compare(Column column, int row, Column single) {
    return column.isNull(row) || single.isNull(0)
        ? Boolean.compare(column.isNull(row), single.isNull(0))
        : column.compare(row, single, 0);
  }

  void finish() throws HiveException {
    int turn = 0;
    for (int place = 0; place < held.length; place++) {
      int key = place / placesOfKey;
      turn = place % placesOfKey == 0 ? 0 : turn;
      long each = counts[place] / slices[key];
      for (int slice = 0; each > 0 && slice < slices[key]; slice++) {
        for (long copy = 0; copy < each; copy++) {
          release(held[place], key, slice);
        }
      }
      for (long left = counts[place] % slices[key]; left > 0; left--) {
        release(held[place], key, turn);
        turn = (turn + 1) % slices[key];
      }
    }
    flush();
  }

  private void release(Chunk row, int key, int slice) throws HiveException {
    releasedKeys[released.size()] = key;
    releasedSlices[released.size()] = slice;
    released.add(row, 0);
    if (released.size() == releasedKeys.length || released.bytes() >= Chunk.BYTES) {
      flush();
    }
  }

  private void flush() throws HiveException {
    if (released.size() > 0) {
      out.accept(released.take(), releasedKeys, releasedSlices);
    }
  }
}
