package io.hivebraid.cli.bench;

import java.util.Locale;
import java.util.Map;

/** The ways in which Tez can join tables that are too large to broadcast. */
public enum JoinMethod {
  /** Hive's default. */
  MERGE,
  /** The dynamically partitioned hash join, where Hive's default memory limit admits it. */
  HASH,
  /** The same with a gigabyte for hash tables, which admits nearly every join. */
  LARGE_HASH;

  static final String MAP_JOINS = "hive.auto.convert.join";
  static final String TABLE_BYTES = "hive.auto.convert.join.noconditionaltask.size";
  static final String BROADCAST_KEYS = "hive.auto.convert.join.hashtable.max.entries";

  private static final String HASH_JOINS = "hive.optimize.dynamic.partition.hashjoin";

  /**
   * Hash joins need map joins on and share their limit on bytes, so the limit on keys is what keeps
   * large tables, or all if {@code mayBroadcast} is false, from being broadcast.
   */
  Map<String, Object> settings(boolean mayBroadcast) {
    return switch (this) {
      case MERGE -> Map.of();
      case HASH -> Map.of(HASH_JOINS, true);
      case LARGE_HASH ->
          Map.of(
              HASH_JOINS,
              true,
              MAP_JOINS,
              true,
              TABLE_BYTES,
              1_000_000_000,
              BROADCAST_KEYS,
              mayBroadcast ? 100_000 : 1);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
