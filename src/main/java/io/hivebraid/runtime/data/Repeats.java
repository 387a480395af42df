package io.hivebraid.runtime.data;

/** Whether keys repeat often enough to be worth a table that saves work on each repeat. */
public final class Repeats {
  /** A table is judged when it reaches this size, beyond which it misses the processor's cache. */
  public static final int TRIAL_KEYS = 1 << 16;

  /** Fewer rows for each of that many keys suggest that there are over half a million. */
  private static final double PROMISING_ROWS = 1.05;

  private static final double PAYING_ROWS = 2;

  private Repeats() {}

  /** Whether a table has just grown to the size of its trial, with hardly a repeat. */
  public static boolean failTrial(long rows, int keysBefore, int keys) {
    return keysBefore < TRIAL_KEYS && keys >= TRIAL_KEYS && rows < PROMISING_ROWS * keys;
  }

  /** Whether a table was worth having built. */
  public static boolean paid(long rows, int keys) {
    return rows >= PAYING_ROWS * keys;
  }
}
