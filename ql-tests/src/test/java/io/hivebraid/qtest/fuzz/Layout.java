package io.hivebraid.qtest.fuzz;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How Braid spreads one run. The answer must not depend on it.
 *
 * @param cells 0 lets Braid choose
 * @param memory the budget in bytes; 0 lets Braid choose
 * @param turnedOff the setting of a rewrite that Braid must do without, or the empty string
 */
record Layout(int reducers, int cells, int memory, String turnedOff) {
  static final List<Integer> REDUCERS = List.of(1, 2, 7);

  private static final String BRAID = "hive.optimize.correlation";
  private static final List<String> REWRITES =
      List.of(
          BRAID + ".input", BRAID + ".transit", BRAID + ".jobflow", "hive.optimize.multiway.join");

  static Layout random(Dice dice, int reducers) {
    return new Layout(
        reducers,
        dice.oneOf(1, 3, 3, 16, 16, 1000, 0, 0),
        dice.percent(30) ? dice.oneOf(1, 4096, 4096, 65_536) : 0,
        dice.percent(8) ? dice.pick(REWRITES) : "");
  }

  Layout withoutMemoryLimit() {
    return new Layout(reducers, cells, 0, turnedOff);
  }

  /** The one setting that also acts on stock Hive. */
  Map<String, String> reducerSetting() {
    return Map.of("mapreduce.job.reduces", String.valueOf(reducers));
  }

  Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>(reducerSetting());
    settings.put(BRAID + ".cells", String.valueOf(cells));
    settings.put(BRAID + ".memory", String.valueOf(memory));
    if (!turnedOff.isEmpty()) {
      settings.put(turnedOff, "false");
    }
    return settings;
  }

  @Override
  public String toString() {
    return "reducers=%d cells=%d memory=%d".formatted(reducers, cells, memory)
        + (turnedOff.isEmpty() ? "" : " " + turnedOff + "=false");
  }
}
