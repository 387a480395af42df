package io.hivebraid.multiway.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Finds the cheapest tree by dynamic programming. The best tree for a set is Hive's join of it, or
 * one group over some partition of it into connected parts, each made by its own best tree.
 *
 * <p>Ten relations have up to 678,570 such partitions, and to price one is to solve for its shares.
 * So a partition is given up as soon as it would lose even if nothing were replicated.
 */
final class ExactSearch {
  private final Prices prices;
  private final boolean mayReorder;
  private final BooleanSupplier outOfSteps;
  private final JoinTree[] stock;
  private final JoinTree[] best;

  /** For each set, the least cost of making it and shipping it as one part. */
  private final double[] asOnePart;

  /** For each set, the least cost of making it and shipping it in any number of parts. */
  private final double[] asParts;

  ExactSearch(JoinTree hive, Prices prices, boolean mayReorder, BooleanSupplier outOfSteps) {
    this.prices = prices;
    this.mayReorder = mayReorder;
    this.outOfSteps = outOfSteps;
    int sets = (int) hive.relations() + 1;
    stock = new JoinTree[sets];
    hive.nodes().forEach(node -> stock[(int) node.relations()] = node);
    best = new JoinTree[sets];
    asOnePart = new double[sets];
    Arrays.fill(asOnePart, Double.POSITIVE_INFINITY);
    asParts = new double[sets];
  }

  /** The cheapest tree; null if the steps run out. */
  JoinTree run() {
    for (int set = 1; set < best.length; set++) {
      if (stock[set] != null || mayReorder && isConnected(set)) {
        solve(set);
      }
      if (outOfSteps.getAsBoolean()) {
        return null;
      }
      asParts[set] = asOnePart[set];
      for (int part = set; part > 0; part = (part - 1) & set) {
        asParts[set] = Math.min(asParts[set], asOnePart[part] + asParts[set & ~part]);
      }
    }
    return best[best.length - 1];
  }

  private void solve(int set) {
    if (stock[set] != null) {
      best[set] =
          stock[set].over(
              stock[set].parts().stream()
                  .map(part -> best[(int) part.relations()])
                  .collect(Collectors.toList()));
    }
    if (Integer.bitCount(set) > 1) {
      partition(set, set, new ArrayList<>(), prices.leastToJoin(set));
    }
    if (best[set] != null) {
      asOnePart[set] = best[set].cost() + prices.leastToShip(set);
    }
  }

  /** Tries every way to finish a partition. The next part takes the first relation that is left. */
  private void partition(int set, int left, List<JoinTree> parts, double least) {
    if (left == 0) {
      JoinTree group = JoinTree.group(parts, prices);
      best[set] = group.cost() < bar(set) ? group : best[set];
      return;
    }
    int first = Integer.lowestOneBit(left);
    int others = left & ~first;
    int more = 0;
    do {
      int part = first | more;
      double bound = least + asOnePart[part];
      if (part != set && bound + asParts[left & ~part] < bar(set) && !outOfSteps.getAsBoolean()) {
        parts.add(best[part]);
        partition(set, left & ~part, parts, bound);
        parts.remove(parts.size() - 1);
      }
      more = (more - others) & others;
    } while (more != 0);
  }

  private double bar(int set) {
    return best[set] == null ? Double.POSITIVE_INFINITY : best[set].cost();
  }

  private boolean isConnected(long set) {
    long reached = 0;
    for (long next = Long.lowestOneBit(set); next != 0; next = prices.neighbors(reached) & set) {
      reached |= next;
    }
    return reached == set;
  }
}
