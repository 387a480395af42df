package io.hivebraid.config;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** Braid's settings for one query. A key is read from the session's variables, then from Hive's. */
public final class Settings {
  /** When to rewrite. */
  public enum Mode {
    COST,
    ALWAYS,
    ADVISE
  }

  public static final String ENABLED = "hive.optimize.correlation";
  public static final String MODE = "hive.optimize.correlation.mode";
  public static final String INPUT = "hive.optimize.correlation.input";
  public static final String TRANSIT = "hive.optimize.correlation.transit";
  public static final String JOB_FLOW = "hive.optimize.correlation.jobflow";
  public static final String MULTIWAY = "hive.optimize.multiway.join";
  public static final String CELL_SHUFFLE = "hive.optimize.cell.shuffle";
  public static final String CELL_WINDOW = "hive.optimize.cell.window";
  public static final String CELL_TOP_N = "hive.optimize.cell.topn";
  public static final String CELL_AGGREGATE = "hive.optimize.cell.aggregate";
  public static final String CELL_BROADCAST = "hive.optimize.cell.broadcast";
  public static final String CELL_DECIMAL = "hive.optimize.cell.decimal";
  public static final String CELL_CONCAT = "hive.optimize.cell.concat";
  public static final String CELL_MEMO = "hive.optimize.cell.memo";
  public static final String CELL_SKEW = "hive.optimize.cell.skew";
  public static final String HOT_ROWS = "hive.optimize.cell.skew.rows";
  public static final String CELLS = "hive.optimize.correlation.cells";
  public static final String MEMORY = "hive.optimize.correlation.memory";
  public static final String STRICT = "hive.optimize.correlation.strict";
  public static final String RERUN = "hive.optimize.correlation.rerun";
  public static final String UNTESTED = "hive.optimize.correlation.untested";

  /** The Mux counts the rows of each cell whenever it flushes. */
  private static final int MOST_CELLS = 1_000_000;

  private final HiveConf conf;
  private final Map<String, String> variables;
  private final boolean explains;
  private final Mode mode;
  private final Map<String, Boolean> flags = new HashMap<>();
  private final int cells;
  private final long memory;
  private final long hotRows;

  /**
   * Reads the settings.
   *
   * @throws BadSetting if one has a value that is not allowed
   */
  public Settings(HiveConf conf, Map<String, String> variables) {
    this(conf, variables, false);
  }

  /** The same for a statement that may be an EXPLAIN. */
  public Settings(HiveConf conf, Map<String, String> variables, boolean explains) {
    this.explains = explains;
    this.conf = conf;
    this.variables = variables;
    String modeName = text(MODE, "cost");
    mode =
        Arrays.stream(Mode.values())
            .filter(candidate -> candidate.name().equalsIgnoreCase(modeName))
            .findFirst()
            .orElseThrow(() -> new BadSetting(MODE, modeName, "cost, always or advise"));
    for (String key :
        Arrays.asList(
            INPUT,
            TRANSIT,
            JOB_FLOW,
            MULTIWAY,
            CELL_SHUFFLE,
            CELL_WINDOW,
            CELL_TOP_N,
            CELL_AGGREGATE,
            CELL_BROADCAST,
            CELL_DECIMAL,
            CELL_CONCAT,
            CELL_MEMO,
            CELL_SKEW)) {
      flags.put(key, flag(key, true));
    }
    flags.put(STRICT, flag(STRICT, false));
    flags.put(RERUN, flag(RERUN, false));
    flags.put(UNTESTED, flag(UNTESTED, false));
    cells = (int) whole(CELLS, 0, MOST_CELLS);
    memory = whole(MEMORY, 0, Long.MAX_VALUE);
    hotRows = whole(HOT_ROWS, 10_000, Long.MAX_VALUE);
  }

  /** Whether {@link #UNTESTED} is on. This is asked before anything that needs Hive to link. */
  public static boolean allowsUntested(Configuration conf, Map<String, String> variables) {
    return Boolean.parseBoolean(variables.getOrDefault(UNTESTED, conf.get(UNTESTED, "")).trim());
  }

  public HiveConf conf() {
    return conf;
  }

  /** Whether the plan is shown, and not run. */
  public boolean explains() {
    return explains;
  }

  /** Whether Hive checks the user's privileges, which it does only after planning. */
  public boolean authorizes() {
    return conf.getBoolean("hive.security.authorization.enabled", false);
  }

  public Mode mode() {
    return mode;
  }

  /** Whether every legal rewrite is made, whatever it costs. */
  public boolean ignoresCost() {
    return mode == Mode.ALWAYS;
  }

  /** The value of one of the true-or-false keys above. */
  public boolean isOn(String key) {
    return flags.get(key);
  }

  /** The number of cells that the user forces, or 0. */
  public int cells() {
    return cells;
  }

  /** The bytes that Braid may use in a task, or 0 to take a share of the task's memory. */
  public long memory() {
    return memory;
  }

  /** The fewest rows, or pairs of rows, that can make a key hot. */
  public long hotRows() {
    return hotRows;
  }

  /** A number of zero or more. */
  public double number(String key, double fallback) {
    String text = text(key, Double.toString(fallback));
    double value = NumberUtils.toDouble(text, -1);
    if (!(value >= 0) || Double.isInfinite(value)) {
      throw new BadSetting(key, text, "a number, 0 or more");
    }
    return value;
  }

  private long whole(String key, long fallback, long most) {
    String text = text(key, Long.toString(fallback));
    long value = NumberUtils.toLong(text, -1);
    if (value < 0 || value > most) {
      throw new BadSetting(key, text, "a whole number from 0 to " + most);
    }
    return value;
  }

  private boolean flag(String key, boolean fallback) {
    String text = text(key, Boolean.toString(fallback));
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new BadSetting(key, text, "true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private String text(String key, String fallback) {
    return variables.getOrDefault(key, conf.get(key, fallback)).trim();
  }
}
