package io.hivebraid.cost;

import java.util.Locale;

/** The settings of the cost model. All but the margin are nanoseconds of one task's time. */
public enum Weight {
  /** For each row that a scan reads. */
  READ_ROW(20),
  /** For each byte that a scan decodes. */
  READ_BYTE(4),
  /** For each row through a filter, a projection or another light operator. */
  OPERATOR_ROW(10),
  /** For each row that Hive serializes for a shuffle or a file. */
  SERIALIZE_ROW(150),
  /** For each row that the engine sorts. */
  SORT_ROW(700),
  /** For each row that a reducer merges and deserializes. */
  MERGE_ROW(150),
  /** For each byte written to a disk and read again. */
  SPILL_BYTE(2),
  /** For each byte sent to another machine. */
  NETWORK_BYTE(4),
  /** For each row into Hive's merge join. */
  JOIN_ROW(200),
  /** For each pair of rows that Hive's merge join looks at. */
  JOIN_PAIR(50),
  /** For each row put into a map join's hash table. */
  BUILD_ROW(300),
  /** For each row that probes a map join's hash table, and for each pair found. */
  PROBE_ROW(100),
  /** For each row into one of Hive's aggregates while its groups fit in the processor's cache. */
  AGGREGATE_ROW(30),
  /** Added for each row into Hive's partial aggregate, which makes an object of its key. */
  AGGREGATE_KEY(50),
  /** Added for each row into Hive's partial aggregate whose groups do not. */
  AGGREGATE_MISS(500),
  /** For each row through Hive's windowing. */
  WINDOW_ROW(600),
  /** For each row that a Mux routes to a cell. */
  MUX_ROW(15),
  /** For each byte that a Mux packs and a Demux unpacks. */
  MUX_BYTE(1),
  /** Added for each row into a Mux's partial aggregate whose groups do not fit in the cache. */
  MUX_MISS(100),
  /** For each row into a step that runs on cells. */
  CELL_ROW(30),
  /** For each further cell of a grid that a row is copied to, whose keys are already hashed. */
  CELL_COPY(20),
  /** For each pair of rows that a join on cells looks at. */
  CELL_PAIR(15),
  /** For each row that is sorted within its cell. */
  CELL_SORT_ROW(200),
  /** For each row that a step hands to Hive's operators. */
  CELL_OUTPUT_ROW(20),
  /** For starting a Tez vertex. */
  VERTEX_START(1e8),
  /** For starting a MapReduce job. */
  JOB_START(1e9),
  /** How many times cheaper than Hive's plan a rewrite has to be. */
  MARGIN(1.25);

  private final double standard;

  Weight(double standard) {
    this.standard = standard;
  }

  /** The name of the setting. */
  public String key() {
    return "hive.optimize.correlation.cost." + name().toLowerCase(Locale.ROOT).replace('_', '.');
  }

  public double defaultValue() {
    return standard;
  }
}
