package io.hivebraid.cost;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Load;
import io.hivebraid.plan.EngineTraits;
import java.util.EnumMap;
import java.util.Map;

/** What each thing that an engine does costs, in seconds of task time summed over all tasks. */
public final class Costs {
  private static final double NANOSECOND = 1e-9;

  /** The groups at which nearly every row into a hash aggregate misses the cache. */
  private static final double UNCACHED_GROUPS = 100_000;

  /** Looking for a key in an intersection, against producing a pair of rows. */
  private static final double PAIRS_PER_PROBE = 0.1;

  private final Map<Weight, Double> weights = new EnumMap<>(Weight.class);
  private final EngineTraits engine;
  private final int replicas;

  Costs(Settings settings, EngineTraits engine) {
    this.engine = engine;
    replicas = settings.conf().getInt("dfs.replication", 3);
    for (Weight weight : Weight.values()) {
      weights.put(weight, settings.number(weight.key(), weight.defaultValue()));
    }
  }

  /** Whether a rewrite beats Hive's plan by the margin. */
  public boolean isClearlyCheaper(double before, double after) {
    return after * weights.get(Weight.MARGIN) <= before;
  }

  public double stageStart() {
    return of(engine.materializesBetweenStages() ? Weight.JOB_START : Weight.VERTEX_START, 1);
  }

  /** On MapReduce a scan is part of a job that starts anyway. */
  double scanStart() {
    return engine.tiesScansToReducers() ? 0 : stageStart();
  }

  public double read(double rows, double width) {
    return of(Weight.READ_ROW, rows) + of(Weight.READ_BYTE, rows * width);
  }

  /** Routing rows in a Mux, and packing each copy. A further copy's keys are already hashed. */
  public double send(Load load) {
    return of(Weight.MUX_ROW, load.rows)
        + of(Weight.CELL_COPY, load.rowsSent() - load.rows)
        + of(Weight.MUX_BYTE, load.bytesSent())
        + of(Weight.SPILL_BYTE, load.bytesSent());
  }

  /** Fetching a Mux's blocks. */
  public double receive(Load load) {
    return of(Weight.NETWORK_BYTE, load.bytesSent());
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

  /** A join on cells. */
  double join(double inputRows, double pairs, double outputRows) {
    return of(Weight.CELL_ROW, inputRows)
        + of(Weight.CELL_PAIR, pairs)
        + of(Weight.CELL_OUTPUT_ROW, outputRows);
  }

  /** A join on a grid, which also probes for combinations that a later input rules out. */
  public double multiwayJoin(double inputRows, double matches, double probes) {
    return join(inputRows, matches + probes * PAIRS_PER_PROBE, matches);
  }

  /** An aggregate on cells, or a step that only hands its rows on. */
  double aggregate(double inputRows, double outputRows) {
    return of(Weight.CELL_ROW, inputRows) + of(Weight.CELL_OUTPUT_ROW, outputRows);
  }

  /** Sorting a step's output within its cells. */
  double sort(double rows) {
    return of(Weight.CELL_SORT_ROW, rows);
  }

  /** The files in which MapReduce hands rows to the next job. Tez has none. */
  public double intermediate(double rows, double width) {
    if (!engine.materializesBetweenStages()) {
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

  /** Hive's partial aggregate. */
  double hashAggregate(double rows, double groupsPerTask) {
    return of(Weight.AGGREGATE_ROW, rows)
        + of(Weight.AGGREGATE_KEY, rows)
        + of(Weight.AGGREGATE_MISS, misses(rows, groupsPerTask));
  }

  /** The partial aggregate of a Mux. */
  double muxAggregate(double rows, double groupsPerTask) {
    return of(Weight.CELL_ROW, rows) + of(Weight.MUX_MISS, misses(rows, groupsPerTask));
  }

  private static double misses(double rows, double groupsPerTask) {
    return rows * Math.min(1, groupsPerTask / UNCACHED_GROUPS);
  }

  double of(Weight weight, double count) {
    return weights.get(weight) * count * NANOSECOND;
  }
}
