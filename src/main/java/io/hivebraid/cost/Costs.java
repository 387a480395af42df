package io.hivebraid.cost;

import io.hivebraid.config.Settings;
import java.util.EnumMap;
import java.util.Map;

/** What each thing that an engine does costs, in seconds of task time summed over all tasks. */
public final class Costs {
  private static final double NANOSECOND = 1e-9;

  /** The groups at which nearly every row into Hive's hash aggregate misses the cache. */
  private static final double UNCACHED_GROUPS = 100_000;

  private final Map<Weight, Double> weights = new EnumMap<>(Weight.class);
  private final boolean mapReduce;
  private final int replicas;

  Costs(Settings settings, boolean mapReduce) {
    this.mapReduce = mapReduce;
    replicas = settings.conf().getInt("dfs.replication", 3);
    for (Weight weight : Weight.values()) {
      weights.put(weight, settings.number(weight.key(), weight.defaultValue()));
    }
  }

  /** How many times cheaper than Hive's plan a rewrite has to be. */
  public double margin() {
    return weights.get(Weight.MARGIN);
  }

  public double stageStart() {
    return of(mapReduce ? Weight.JOB_START : Weight.VERTEX_START, 1);
  }

  /** On MapReduce a scan is part of a job that starts anyway. */
  double scanStart() {
    return mapReduce ? 0 : stageStart();
  }

  public double read(double rows, double width) {
    return of(Weight.READ_ROW, rows) + of(Weight.READ_BYTE, rows * width);
  }

  /** Taking rows from a Mux, through Braid's shuffle, into a step. */
  public double throughCells(double rows, double width) {
    return cellSend(rows, width) + cellReceive(rows, width) + of(Weight.CELL_ROW, rows);
  }

  /** Sending rows to one more cell of a grid, and taking them into its join. */
  public double cellCopy(double rows, double width) {
    return of(Weight.CELL_COPY, rows) + blocks(rows * width) + cellReceive(rows, width);
  }

  /** Sending a map join's small table to some tasks, each of which builds a hash table of it. */
  public double broadcast(double rows, double width, double tasks) {
    return of(Weight.SERIALIZE_ROW, rows)
        + of(Weight.SPILL_BYTE, rows * width)
        + tasks * (of(Weight.NETWORK_BYTE, rows * width) + of(Weight.BUILD_ROW, rows));
  }

  /** Hive's join of sorted inputs. */
  public double mergeJoin(double inputRows, double pairs) {
    return of(Weight.JOIN_ROW, inputRows) + of(Weight.JOIN_PAIR, pairs);
  }

  /** Hive's map join, once its hash table is built. */
  public double mapJoin(double bigRows, double pairs) {
    return of(Weight.PROBE_ROW, bigRows + pairs);
  }

  /** A join on cells, two-way or multiway. */
  public double cellJoin(double inputRows, double pairs, double outputRows) {
    return of(Weight.CELL_ROW, inputRows)
        + of(Weight.CELL_OUTPUT_ROW, outputRows)
        + of(Weight.CELL_PAIR, pairs);
  }

  /** The files in which MapReduce hands rows to the next job. Tez has none. */
  public double intermediate(double rows, double width) {
    if (!mapReduce) {
      return 0;
    }
    return of(Weight.SERIALIZE_ROW, rows)
        + of(Weight.SPILL_BYTE, rows * width * replicas)
        + of(Weight.NETWORK_BYTE, rows * width * (replicas - 1))
        + of(Weight.MERGE_ROW, rows);
  }

  double stockSend(double rows, double width) {
    return of(Weight.SERIALIZE_ROW, rows)
        + of(Weight.SORT_ROW, rows)
        + of(Weight.SPILL_BYTE, rows * width);
  }

  double stockReceive(double rows, double width) {
    return of(Weight.NETWORK_BYTE, rows * width) + of(Weight.MERGE_ROW, rows);
  }

  double cellSend(double rows, double width) {
    return of(Weight.MUX_ROW, rows) + blocks(rows * width);
  }

  private double blocks(double bytes) {
    return of(Weight.MUX_BYTE, bytes) + of(Weight.SPILL_BYTE, bytes);
  }

  double cellReceive(double rows, double width) {
    return of(Weight.NETWORK_BYTE, rows * width);
  }

  double hashAggregate(double rows, double groupsPerTask) {
    return of(Weight.AGGREGATE_ROW, rows)
        + of(Weight.AGGREGATE_MISS, rows * Math.min(1, groupsPerTask / UNCACHED_GROUPS));
  }

  double of(Weight weight, double count) {
    return weights.get(weight) * count * NANOSECOND;
  }
}
