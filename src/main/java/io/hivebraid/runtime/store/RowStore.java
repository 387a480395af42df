package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Rows kept in memory while the workspace has room, and on disk from then on. */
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

  @Override
  public Cursor cursor() throws HiveException {
    seal();
    Iterator<Chunk> memory = inMemory.iterator();
    SpillFile.Reader disk = onDisk == null ? null : onDisk.reader();
    return () -> {
      workspace.progress();
      try {
        return memory.hasNext() ? memory.next() : disk == null ? null : disk.next();
      } catch (IOException e) {
        throw failure("read", e);
      }
    };
  }

  @Override
  public void close() throws HiveException {
    inMemory.clear();
    workspace.release(reserved);
    reserved = 0;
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
  void seal() throws HiveException {
    if (pending.size() > 0) {
      keep(pending.take());
    }
  }

  private void keep(Chunk rows) throws HiveException {
    long size = rows.bytes();
    if (onDisk == null && workspace.reserve(size)) {
      reserved += size;
      inMemory.add(rows);
      return;
    }
    try {
      if (onDisk == null) {
        // Moving all of this store out makes room for the steps that will read it.
        onDisk = workspace.openSpillFile();
        for (Chunk earlier : inMemory) {
          onDisk.append(earlier);
        }
        inMemory.clear();
        workspace.release(reserved);
        reserved = 0;
      }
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
