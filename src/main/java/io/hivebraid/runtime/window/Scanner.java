package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.store.Rows;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Moves forward through stored rows, which it knows by their positions from 0. */
final class Scanner {
  private final Rows.Cursor cursor;
  private Chunk chunk;
  private long first;
  private long end;

  Scanner(Rows rows) throws HiveException {
    cursor = rows.cursor();
  }

  /** Goes to a position, and returns its row in {@link #chunk}. It cannot go back. */
  int seek(long position) throws HiveException {
    while (position >= end) {
      chunk = cursor.next();
      first = end;
      end += chunk.size();
    }
    return (int) (position - first);
  }

  Chunk chunk() {
    return chunk;
  }
}
