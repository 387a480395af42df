package io.hivebraid.runtime.store;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * What the steps of one reduce task share: a memory budget, spill files, counters, and the link to
 * the engine that reports progress and notices cancellation.
 *
 * <p>Half of the budget holds rows between steps. A step may use a quarter for its tables, which
 * leaves a quarter for arrays that have grown ahead of their contents.
 */
public final class Workspace implements AutoCloseable {
  /** Where spill files go. */
  public interface SpillDirectory {
    File newFile() throws IOException;
  }

  /** Tells the engine that the task is alive; throws if it has been cancelled. */
  public interface Heartbeat {
    void beat() throws HiveException;
  }

  /** Keeps a step's arrays well within Java's limit on their length. */
  private static final long LARGEST_TABLE = 1L << 29;

  private final long budget;
  private final SpillDirectory directory;
  private final Heartbeat heartbeat;
  private final Set<SpillFile> openFiles = new HashSet<>();
  private long held;
  private long spills;
  private long spilledBytes;
  private long splits;

  public Workspace(long budget, SpillDirectory directory, Heartbeat heartbeat) {
    this.budget = budget;
    this.directory = directory;
    this.heartbeat = heartbeat;
  }

  public RowStore newStore() {
    return new RowStore(this);
  }

  /** The bytes that the running step may hold in its own tables. */
  public long stepBudget() {
    return Math.min(budget / 4, LARGEST_TABLE);
  }

  /** Call this at least once for each chunk of work. */
  public void progress() throws HiveException {
    heartbeat.beat();
  }

  public long spills() {
    return spills;
  }

  public long spilledBytes() {
    return spilledBytes;
  }

  public long splits() {
    return splits;
  }

  boolean reserve(long bytes) {
    boolean fits = held + bytes <= budget / 2;
    held += fits ? bytes : 0;
    return fits;
  }

  void release(long bytes) {
    held -= bytes;
  }

  void countSplit() {
    splits++;
  }

  SpillFile openSpillFile() throws IOException {
    SpillFile file = new SpillFile(directory.newFile());
    openFiles.add(file);
    spills++;
    return file;
  }

  void discard(SpillFile file) throws IOException {
    spilledBytes += file.length();
    openFiles.remove(file);
    file.close();
  }

  /** Removes the spill files that a failed or cancelled step left. */
  @Override
  public void close() throws IOException {
    for (SpillFile file : new ArrayList<>(openFiles)) {
      discard(file);
    }
  }
}
