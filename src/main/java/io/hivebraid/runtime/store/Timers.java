package io.hivebraid.runtime.store;

import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;

/** Where the time of one of Braid's operators went. */
public final class Timers {
  /** The kinds of work. Sorting leaves out what it spills. */
  public enum Phase {
    PACK,
    BUILD,
    PROBE,
    SORT,
    SPILL
  }

  private final long[] nanoseconds = new long[Phase.values().length];

  /** Counts the time since a reading of {@link System#nanoTime}. */
  public void add(Phase phase, long start) {
    nanoseconds[phase.ordinal()] += System.nanoTime() - start;
  }

  /** Gives the name and the milliseconds of each phase that took any time. */
  public void report(ObjLongConsumer<String> counter) {
    for (Phase phase : Phase.values()) {
      if (nanoseconds[phase.ordinal()] > 0) {
        counter.accept(
            "BRAID_" + phase + "_MILLIS",
            TimeUnit.NANOSECONDS.toMillis(nanoseconds[phase.ordinal()]));
      }
    }
  }
}
