package io.hivebraid.runtime.broadcast;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import java.util.Queue;
import java.util.stream.IntStream;

/** Finds the rows of each key. A key with a NULL in it has none. */
final class KeyIndex {
  static final int NONE = KeyTable.ABSENT;

  private final int[] columns;

  /** Exactly one of these two numbers the keys. */
  private final Ranks ranks;

  private final KeyTable hashed;

  /** For each key's number, its first row plus one. */
  private final int[] first;

  /** For each row, the next of its key, plus one. Null while no key repeats. */
  private int[] next;

  /** Takes the keys out of a queue as it goes, so that they are not held twice. */
  KeyIndex(Queue<Chunk> keys, int width) {
    columns = IntStream.range(0, width).toArray();
    first = new int[keys.stream().mapToInt(Chunk::size).sum()];
    ranks = Ranks.of(keys, first.length).orElse(null);
    hashed = ranks == null ? new KeyTable(width) : null;
    int row = 0;
    for (Chunk some = keys.poll(); some != null; some = keys.poll()) {
      for (int number : ranks == null ? hashed.add(some, columns) : ranks.find(some)) {
        link(number, row++);
      }
    }
  }

  private void link(int number, int row) {
    if (number == NONE) {
      return;
    }
    int head = first[number] - 1;
    if (head == NONE) {
      first[number] = row + 1;
    } else {
      next = next == null ? new int[first.length] : next;
      next[row] = next[head];
      next[head] = row + 1;
    }
  }

  /** The first row of each key, or {@link #NONE}. */
  int[] firstRows(Chunk keys) {
    int[] rows = ranks == null ? hashed.find(keys, columns) : ranks.find(keys);
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] != NONE) {
        rows[i] = first[rows[i]] - 1;
      }
    }
    // Only the hash table takes NULL for a value.
    for (int column = 0; ranks == null && column < columns.length; column++) {
      Column values = keys.column(column);
      for (int i = 0; values.hasNulls() && i < rows.length; i++) {
        rows[i] = values.isNull(i) ? NONE : rows[i];
      }
    }
    return rows;
  }

  /** After a key's first row come its others from the last back, as in Hive's own table. */
  int next(int row) {
    return next == null || row == NONE ? NONE : next[row] - 1;
  }
}
