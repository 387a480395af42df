package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Rows that can be read any number of times, always in the same order and the same chunks. */
public interface Rows {
  /** One pass over the rows. */
  interface Cursor {
    /** The next chunk, never an empty one, or null at the end. */
    Chunk next() throws HiveException;

    /** Hands on the chunks that are left. */
    default void drainTo(ChunkSink sink) throws HiveException {
      for (Chunk chunk = next(); chunk != null; chunk = next()) {
        sink.accept(chunk);
      }
    }
  }

  long count() throws HiveException;

  /** The most memory that the rows would take if all were loaded. */
  long bytes() throws HiveException;

  Cursor cursor() throws HiveException;

  default void forEach(ChunkSink sink) throws HiveException {
    cursor().drainTo(sink);
  }

  /**
   * Hands the rows on as few large chunks, each taking about {@code budget} bytes at most when
   * {@code overhead} bytes are added for each row.
   */
  default void forEachSlice(long budget, int overhead, ChunkSink sink) throws HiveException {
    long rowBytes = bytes() / Math.max(1, count()) + overhead;
    ChunkBuilder slice = new ChunkBuilder((int) Math.min(count(), budget / Math.max(1, rowBytes)));
    forEach(
        chunk -> {
          slice.addAll(chunk);
          if (slice.bytes() + (long) slice.size() * overhead > budget) {
            sink.accept(slice.take());
          }
        });
    if (slice.size() > 0) {
      sink.accept(slice.take());
    }
  }
}
