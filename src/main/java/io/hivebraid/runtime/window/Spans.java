package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** For each row of one chunk after another, a range of positions that includes its own. */
abstract class Spans {
  final long[] start = new long[Chunk.ROWS];

  /** The position after the last. */
  final long[] end = new long[Chunk.ROWS];

  /** Moves on to the next rows, of which the first has the given position. */
  abstract void advance(Chunk rows, long first) throws HiveException;
}
