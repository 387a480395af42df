package io.hivebraid.runtime.store;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * What the steps of one reduce task share: a memory budget, spill files, counters, and the link to
 * the engine that reports progress and notices cancellation.
 *
 * <p>Half of the budget holds stored rows. The tables of all running steps share three eighths,
 * which leaves an eighth for arrays that have grown ahead of their contents.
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

  /** A table that starts when others hold everything may still take one such share. */
  private static final int FEWEST_SHARES = 24;

  private final long budget;
  private final SpillDirectory directory;
  private final Heartbeat heartbeat;
  private final Set<SpillFile> openFiles = new HashSet<>();
  private final Set<RowStore> inMemory = new LinkedHashSet<>();
  private final Timers timers = new Timers();
  private long held;
  private long leased;
  private int leases;
  private long spills;
  private long spilledBytes;
  private long splits;
  private int cell;

  public Workspace(long budget, SpillDirectory directory, Heartbeat heartbeat) {
    this.budget = budget;
    this.directory = directory;
    this.heartbeat = heartbeat;
  }

  public RowStore newStore() {
    return new RowStore(this);
  }

  /** The memory of one hash table or sort buffer. Steps that stream into each other share. */
  public final class Lease implements AutoCloseable {
    private long bytes;

    private Lease() {}

    /** The most that this table may take now. Others never squeeze it down to nothing. */
    public long limit() {
      long shared = budget / 8 * 3;
      long least = shared / Math.max(FEWEST_SHARES, leases);
      return Math.min(stepBudget(), Math.max(least, shared - leased + bytes));
    }

    /** Says how much the table takes. */
    public void hold(long total) {
      leases += Long.signum(total) - Long.signum(bytes);
      leased += total - bytes;
      bytes = total;
    }

    /** Says how much the table takes, and returns whether that is within its limit. */
    public boolean tryToHold(long total) {
      hold(total);
      return total <= limit();
    }

    @Override
    public void close() {
      hold(0);
    }
  }

  public Lease newLease() {
    return new Lease();
  }

  /** The bytes that can still be stored without spilling. */
  public long room() {
    return budget / 2 - held;
  }

  /** The most bytes that any one table may take. */
  public long stepBudget() {
    return Math.min(budget / 4, LARGEST_TABLE);
  }

  /** Call this at least once for each chunk of work. */
  public void progress() throws HiveException {
    heartbeat.beat();
  }

  public void enter(int number) {
    cell = number;
  }

  /** The number of the cell whose rows the steps are working on. */
  public int cell() {
    return cell;
  }

  public Timers timers() {
    return timers;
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

  /** Counts more bytes of a store, and spills the largest stores until all are within budget. */
  void reserve(RowStore store, long bytes) throws HiveException {
    inMemory.add(store);
    held += bytes;
    while (room() < 0) {
      Collections.max(inMemory, Comparator.comparingLong(RowStore::reserved)).spill();
    }
  }

  void release(RowStore store) {
    inMemory.remove(store);
    held -= store.reserved();
  }

  public void countSplit() {
    splits++;
  }

  SpillFile openSpillFile() throws IOException {
    SpillFile file = new SpillFile(directory.newFile(), timers);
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
