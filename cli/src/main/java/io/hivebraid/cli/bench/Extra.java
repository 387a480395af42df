package io.hivebraid.cli.bench;

import java.util.Locale;

/** Measurements that take further runs, and so are made only on request. */
public enum Extra {
  /** Stock Hive with every join broadcast. */
  BROADCAST,
  /** Only reading the columns that the query needs. */
  FLOOR,
  /** The most live heap during one more run. */
  MEMORY,
  /** The time that EXPLAIN takes. */
  COMPILE,
  /** Spark SQL on the same files. */
  SPARK;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
