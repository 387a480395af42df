package io.hivebraid.qtest.fuzz;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How Braid spreads one run. The answer must not depend on it.
 *
 * @param forced whether the number of reducers is set, or only the most that may be chosen
 * @param cells 0 lets Braid choose
 * @param memory the budget in bytes; 0 lets Braid choose
 * @param turnedOff the setting of a rewrite that Braid must do without, or the empty string
 * @param seesSkew whether two rows are enough to make a key hot
 */
record Spread(
    int reducers, boolean forced, int cells, int memory, String turnedOff, boolean seesSkew) {
  /** Most of a run's time goes into starting tasks, so the counts are small. */
  static final List<Integer> REDUCERS = List.of(1, 2, 3);

  static final String FORCED_REDUCERS = "mapreduce.job.reduces";

  private static final String BRAID = "hive.optimize.correlation";
  private static final List<String> REWRITES =
      List.of(
          BRAID + ".input",
          BRAID + ".transit",
          BRAID + ".jobflow",
          "hive.optimize.multiway.join",
          "hive.optimize.cell.shuffle");

  static Spread random(Dice dice, int reducers) {
    return new Spread(
        reducers > 1 && dice.percent(8) ? 7 : reducers,
        dice.percent(75),
        dice.oneOf(1, 3, 3, 16, 16, 1000, 0, 0),
        dice.percent(30) ? dice.oneOf(1, 4096, 4096, 65_536) : 0,
        dice.percent(12) ? dice.pick(REWRITES) : "",
        dice.percent(60));
  }

  Spread withoutMemoryLimit() {
    return new Spread(reducers, forced, cells, 0, turnedOff, seesSkew);
  }

  /** The settings that also act on stock Hive. */
  Map<String, String> reducerSettings() {
    String count = String.valueOf(reducers);
    return forced
        ? Map.of(FORCED_REDUCERS, count)
        : Map.of("hive.exec.reducers.max", count, "hive.exec.reducers.bytes.per.reducer", "1000");
  }

  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>(reducerSettings());
    settings.put(BRAID + ".cells", String.valueOf(cells));
    settings.put(BRAID + ".memory", String.valueOf(memory));
    if (seesSkew) {
      settings.put("hive.optimize.cell.skew.rows", "2");
    }
    if (!turnedOff.isEmpty()) {
      settings.put(turnedOff, "false");
    }
    return settings;
  }

  @Override
  public String toString() {
    return "reducers%s%d cells=%d memory=%d".formatted(forced ? "=" : "<=", reducers, cells, memory)
        + (seesSkew ? " skew" : "")
        + (turnedOff.isEmpty() ? "" : " " + turnedOff + "=false");
  }
}
