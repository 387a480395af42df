package io.hivebraid.cost;

import io.hivebraid.plan.Names;
import java.util.Locale;

/** The words in which the cost model declines a rewrite. */
final class Reasons {
  static final String TOO_CLOSE = "it is not clearly cheaper than Hive's plan";
  static final String LITTLE_SHARED = "one scan for both would save too little";
  static final String LOST_PUSHDOWN =
      "each scan's own filter may skip rows that a shared scan would have to read";
  static final String UNKNOWN_KEYS =
      "it would be slower if the key that they share had few values, which no statistics rule out";
  static final String FEW_GROUPS =
      "hive.groupby.skewindata has spread a group that is too large for one reducer";
  static final String SMALL_FILES =
      "it needs more reducers than the stage that writes has, and each would write small files";

  private Reasons() {}

  static String lostReduction(String shrinker, double rows, double shrunk) {
    return String.format(
        Locale.ROOT,
        "it would shuffle %,.0f rows where Hive's %s leaves %,.0f",
        rows,
        shrinker,
        shrunk);
  }

  static String fewValues(String key, double values, double reducers) {
    return String.format(
        Locale.ROOT,
        "%s has about %,.0f values, too few to keep %,.0f reducers busy",
        key,
        values,
        reducers);
  }

  static String idleReducers(MuxLoad load, double topShare, Names names, double reducers) {
    return load.keys < reducers
        ? fewValues(load.input.keyText(names), load.keys, reducers)
        : String.format(
            Locale.ROOT,
            "one value of %s has %.0f%% of the rows, too many for one of %,.0f reducers",
            load.input.keyText(names),
            100 * topShare,
            reducers);
  }
}
