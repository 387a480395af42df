package io.hivebraid.multiway.search;

import java.util.function.BooleanSupplier;

/** Finds the cheapest way to cover a join graph with Hive's own joins and new groups. */
public final class PlanSearch {
  private static final int MOST_FOR_EXACT = 10;

  private PlanSearch() {}

  /**
   * The best tree found, which never costs more than Hive's.
   *
   * @param hive Hive's plan, over the relations 0 to n - 1
   * @param mayReorder whether a join may make a result that Hive's plan does not have
   * @param outOfSteps once true, the search ends with the best tree that it has
   */
  public static JoinTree cheapest(
      JoinTree hive, Prices prices, boolean mayReorder, BooleanSupplier outOfSteps) {
    JoinTree greedy = new GreedySearch(hive, prices, outOfSteps).run(mayReorder);
    JoinTree exact =
        Long.bitCount(hive.relations()) > MOST_FOR_EXACT
            ? null
            : new ExactSearch(hive, prices, mayReorder, outOfSteps).run();
    return exact == null ? greedy : exact;
  }
}
