package io.hivebraid.runtime.data;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Cuts a stream of rows into full chunks, at places that depend on the rows alone and not on the
 * chunks that they came in. The order of a kernel's output depends on where its chunks end.
 */
public final class Rechunker implements ChunkSink {
  private final ChunkBuilder pending = new ChunkBuilder(Chunk.ROWS);
  private final ChunkSink out;

  public Rechunker(ChunkSink out) {
    this.out = out;
  }

  @Override
  public void accept(Chunk rows) throws HiveException {
    for (int from = 0, count; from < rows.size(); from += count) {
      int most = Math.min(rows.size() - from, Chunk.ROWS - pending.size());
      long room = Chunk.BYTES - pending.bytes();
      for (count = most * rows.widestRow() < room ? most : 0; count < most && room > 0; count++) {
        room -= rows.bytes(from + count);
      }
      pending.addRange(rows, from, count);
      if (pending.isFull()) {
        flush();
      }
    }
  }

  /** Passes on the last rows. */
  public void flush() throws HiveException {
    if (pending.size() > 0) {
      out.accept(pending.take());
    }
  }
}
