package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Rows kept in memory until the workspace needs the room, and on disk from then on. */
public final class RowStore implements Rows, ChunkSink, AutoCloseable {
  /** Smaller chunks are joined up, since each costs the steps a fixed amount of work. */
  private static final int FEW_ROWS = Chunk.ROWS / 8;

  private final Workspace workspace;
  private final List<Chunk> inMemory = new ArrayList<>();
  private final ChunkBuilder pending = new ChunkBuilder(FEW_ROWS);
  private SpillFile onDisk;
  private long reserved;
  private long count;
  private long bytes;

  RowStore(Workspace workspace) {
    this.workspace = workspace;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void accept(Chunk rows) throws HiveException {
    long size = rows.bytes();
    count += rows.size();
    bytes += size;
    if (rows.size() >= FEW_ROWS || size >= Chunk.BYTES / 8) {
      seal();
      keep(rows);
    } else {
      pending.addAll(rows);
      if (pending.isFull()) {
        seal();
      }
    }
  }

  /** Adds some rows of a chunk of bounded size. */
  void add(Chunk source, int[] rows, int from, int size) throws HiveException {
    long before = pending.bytes();
    pending.add(source, rows, from, size);
    count += size;
    bytes += pending.bytes() - before;
    if (pending.isFull()) {
      seal();
    }
  }

  @Override
  public Cursor cursor() throws HiveException {
    seal();
    return new Cursor() {
      private int readInMemory;
      private SpillFile.Reader disk;

      @Override
      public Chunk next() throws HiveException {
        workspace.progress();
        if (onDisk == null) {
          return readInMemory < inMemory.size() ? inMemory.get(readInMemory++) : null;
        }
        try {
          // The store may have been spilled in the middle of this pass.
          disk = disk == null ? onDisk.reader(readInMemory) : disk;
          return disk.next();
        } catch (IOException e) {
          throw failure("read", e);
        }
      }
    };
  }

  @Override
  public void close() throws HiveException {
    freeMemory();
    if (onDisk != null) {
      try {
        workspace.discard(onDisk);
      } catch (IOException e) {
        throw failure("remove", e);
      }
      onDisk = null;
    }
  }

  /** Puts the last few rows under the budget too. */
  public void seal() throws HiveException {
    if (pending.size() > 0) {
      keep(pending.take());
    }
  }

  long reserved() {
    return reserved;
  }

  /** Moves the rows to disk, where later ones go too. */
  void spill() throws HiveException {
    try {
      onDisk = workspace.openSpillFile();
      for (Chunk rows : inMemory) {
        onDisk.append(rows);
      }
    } catch (IOException e) {
      throw failure("write", e);
    }
    freeMemory();
  }

  private void freeMemory() {
    inMemory.clear();
    workspace.release(this);
    reserved = 0;
  }

  private void keep(Chunk rows) throws HiveException {
    if (onDisk == null) {
      inMemory.add(rows);
      // A step may leave a number with each row.
      long size = rows.bytes() + (long) rows.size() * Integer.BYTES;
      reserved += size;
      workspace.reserve(this, size);
      return;
    }
    try {
      onDisk.append(rows);
    } catch (IOException e) {
      throw failure("write", e);
    }
  }

  private static HiveException failure(String verb, IOException cause) {
    return new HiveException(
        "Braid could not " + verb + " a spill file in the task's local directories: " + cause,
        cause);
  }
}
