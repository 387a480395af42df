package io.hivebraid.multiway.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Finds a good tree for a graph of any size. It takes an order of two-way joins, and from the
 * bottom up lets each join swallow the joins that feed it, where that is cheaper. The orders tried
 * are Hive's, and the bushy one that always makes the smallest result next.
 */
final class GreedySearch {
  private final Prices prices;
  private final BooleanSupplier outOfSteps;
  private final JoinTree hive;
  private final Map<Long, JoinTree> stock = new HashMap<>();

  GreedySearch(JoinTree hive, Prices prices, BooleanSupplier outOfSteps) {
    this.hive = hive;
    this.prices = prices;
    this.outOfSteps = outOfSteps;
    hive.nodes().forEach(node -> stock.put(node.relations(), node));
  }

  JoinTree run(boolean mayReorder) {
    JoinTree best = merge(hive);
    JoinTree order = mayReorder ? smallestFirst() : null;
    return order == null ? best : best.orCheaper(merge(order));
  }

  private JoinTree merge(JoinTree order) {
    JoinTree best =
        order.over(order.parts().stream().map(this::merge).collect(Collectors.toList()));
    // Opening may cost more at first and pay later, so it goes on to the leaves.
    for (List<JoinTree> parts = best.parts(); !outOfSteps.getAsBoolean(); ) {
      JoinTree dearest = null;
      for (JoinTree part : parts) {
        if (!part.parts().isEmpty() && (dearest == null || rows(part) > rows(dearest))) {
          dearest = part;
        }
      }
      if (dearest == null) {
        break;
      }
      parts = new ArrayList<>(parts);
      parts.addAll(parts.indexOf(dearest), dearest.parts());
      parts.remove(dearest);
      best = best.orCheaper(JoinTree.group(parts, prices));
    }
    return best;
  }

  private double rows(JoinTree tree) {
    return prices.rows(tree.relations());
  }

  /** Null if the steps run out. */
  private JoinTree smallestFirst() {
    List<JoinTree> trees =
        hive.nodes().filter(node -> node.parts().isEmpty()).collect(Collectors.toList());
    while (trees.size() > 1) {
      List<JoinTree> pair = null;
      double least = Double.POSITIVE_INFINITY;
      for (int i = 0; i < trees.size(); i++) {
        long one = trees.get(i).relations();
        for (JoinTree other : trees.subList(i + 1, trees.size())) {
          if (outOfSteps.getAsBoolean()) {
            return null;
          }
          boolean joins = (prices.neighbors(one) & other.relations()) != 0;
          if (joins && prices.rows(one | other.relations()) < least) {
            least = prices.rows(one | other.relations());
            pair = Arrays.asList(trees.get(i), other);
          }
        }
      }
      trees.removeAll(pair);
      trees.add(twoWay(pair));
    }
    return trees.get(0);
  }

  private JoinTree twoWay(List<JoinTree> pair) {
    long one = pair.get(0).relations();
    JoinTree known = stock.get(one | pair.get(1).relations());
    boolean same =
        known != null
            && known.parts().size() == 2
            && known.parts().stream().anyMatch(part -> part.relations() == one);
    return same ? known.over(pair) : JoinTree.group(pair, prices);
  }
}
