package io.hivebraid.runtime.skew;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.KeyTable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The way round a table that has stopped paying, for some number of rows. It watches the first of
 * them, and goes on giving the table the keys that are frequent there: each would fill a reducer.
 */
public final class Bypass {
  private static final int WATCHED_ROWS = 1 << 14;

  /** The rows among those that make a key frequent. */
  private static final int FREQUENT = 8;

  private final int[] keys;
  private long rowsLeft;
  private KeyTable seen;
  private int[] counts = new int[0];
  private int watched;
  private KeyTable frequent;

  /** A bypass that is over after the given number of rows. */
  public Bypass(int[] keys, long rows) {
    this.keys = keys;
    rowsLeft = rows;
    seen = keys.length == 0 ? null : new KeyTable(keys.length);
  }

  public boolean isOver() {
    return rowsLeft <= 0;
  }

  /** Gives each row to one of the two. */
  public void split(Chunk rows, ChunkSink table, ChunkSink others) throws HiveException {
    rowsLeft -= rows.size();
    if (frequent == null) {
      watch(rows);
      others.accept(rows);
      return;
    }
    int[] sideOf = frequent.find(rows, keys);
    Arrays.setAll(sideOf, row -> sideOf[row] == KeyTable.ABSENT ? 0 : 1);
    Buckets sides = new Buckets(sideOf, 2);
    if (sides.size(1) == 0) {
      others.accept(rows);
    } else {
      rows.emit(sides.rows(), sides.start(0), sides.size(0), others);
      rows.emit(sides.rows(), sides.start(1), sides.size(1), table);
    }
  }

  private void watch(Chunk rows) {
    if (seen == null) {
      return;
    }
    int[] numbers = seen.add(rows, keys);
    counts = Arrays.copyOf(counts, seen.size());
    for (int number : numbers) {
      counts[number]++;
    }
    watched += rows.size();
    if (watched >= WATCHED_ROWS || seen.bytes() > 4L * Chunk.BYTES) {
      int[] found = IntStream.range(0, counts.length).filter(i -> counts[i] >= FREQUENT).toArray();
      if (found.length > 0) {
        frequent = new KeyTable(keys.length);
        frequent.add(
            seen.keys().select(found, 0, found.length), IntStream.range(0, keys.length).toArray());
      }
      seen = null;
      counts = null;
    }
  }
}
