package io.hivebraid.multiway.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanSearchTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void matchesBruteForceOnRandomGraphs(boolean mayReorder) {
    for (int seed = 0; seed < 200; seed++) {
      RandomPrices prices = new RandomPrices(3 + seed % 5, seed % 3 * 0.25, seed);
      JoinTree hive = prices.stockPlan();
      JoinTree found = PlanSearch.cheapest(hive, prices, mayReorder, () -> false);

      checkCover(found, prices, hive.relations());
      assertThat(found.cost())
          .as("seed %d: %s", seed, found)
          .isCloseTo(
              new BruteForce(prices, mayReorder).cost(hive.relations()), withinPercentage(1e-6));
    }
  }

  @Test
  void findsBushyAndMixedPlans() {
    Set<String> kinds = new HashSet<>();
    for (int seed = 0; seed < 200; seed++) {
      RandomPrices prices = new RandomPrices(6, 0.1, seed);
      List<JoinTree> joins =
          PlanSearch.cheapest(prices.stockPlan(), prices, true, () -> false)
              .nodes()
              .filter(node -> !node.parts().isEmpty())
              .toList();
      if (joins.stream().map(join -> join.parts().size() > 2).distinct().count() == 2) {
        kinds.add("replicated and two-way");
      }
      if (joins.stream().map(JoinTree::isGroup).distinct().count() == 2) {
        kinds.add("partly Hive's");
      }
      for (JoinTree join : joins) {
        if (join.parts().stream().filter(part -> !part.parts().isEmpty()).count() > 1) {
          kinds.add("bushy");
        }
      }
    }

    assertThat(kinds).containsExactlyInAnyOrder("replicated and two-way", "partly Hive's", "bushy");
  }

  @Test
  void pricesUnderATenthOfThePartitionsOfTenRelations() {
    RandomPrices clique = new RandomPrices(10, 1, 1);
    PlanSearch.cheapest(clique.stockPlan(), clique, true, () -> false);

    assertThat(clique.groupsPriced()).isLessThan(678_570 / 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 25, 63})
  void improvesOnHivesPlanForLargeGraphs(int relations) {
    RandomPrices prices = new RandomPrices(relations, 0.02, relations);
    JoinTree hive = prices.stockPlan();
    JoinTree found = PlanSearch.cheapest(hive, prices, true, () -> false);

    checkCover(found, prices, hive.relations());
    assertThat(found.cost()).isLessThan(hive.cost());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 50, 500})
  void endsWithAWholePlanWhenTimeRunsOut(int ticks) {
    RandomPrices prices = new RandomPrices(10, 0.5, 2);
    JoinTree hive = prices.stockPlan();
    AtomicInteger clock = new AtomicInteger();
    JoinTree found =
        PlanSearch.cheapest(hive, prices, true, () -> clock.getAndIncrement() >= ticks);

    checkCover(found, prices, hive.relations());
    assertThat(found.cost()).isLessThanOrEqualTo(hive.cost());
    assertThat(prices.groupsPriced()).isLessThanOrEqualTo(ticks);
  }

  private static void checkCover(JoinTree tree, Prices prices, long all) {
    assertThat(tree.relations()).isEqualTo(all);
    assertThat(tree.nodes().filter(node -> node.parts().isEmpty())).hasSize(Long.bitCount(all));
    assertThat(tree.nodes()).allMatch(node -> isConnected(node.relations(), prices));
  }

  private static boolean isConnected(long set, Prices prices) {
    long reached = Long.highestOneBit(set);
    for (int round = 0; round < Long.bitCount(set); round++) {
      reached |= prices.neighbors(reached) & set;
    }
    return reached == set;
  }

  /** Prices every partition of every set. */
  private static final class BruteForce {
    private final RandomPrices prices;
    private final Map<Long, JoinTree> stock;
    private final LongPredicate allowed;
    private final Map<Long, Double> costs = new HashMap<>();

    BruteForce(RandomPrices prices, boolean mayReorder) {
      this.prices = prices;
      stock = prices.stockPlan().nodes().collect(Collectors.toMap(JoinTree::relations, n -> n));
      allowed = set -> mayReorder ? isConnected(set, prices) : stock.containsKey(set);
    }

    double cost(long set) {
      if (!costs.containsKey(set)) {
        double best = Double.POSITIVE_INFINITY;
        JoinTree own = stock.get(set);
        if (own != null) {
          best = own.cost();
          for (JoinTree part : own.parts()) {
            best += cost(part.relations()) - part.cost();
          }
        }
        for (long[] parts : partitions(set)) {
          if (parts.length > 1 && Arrays.stream(parts).allMatch(allowed)) {
            double below = Arrays.stream(parts).mapToDouble(this::cost).sum();
            best = Math.min(best, below + prices.group(parts));
          }
        }
        costs.put(set, best);
      }
      return costs.get(set);
    }

    private static List<long[]> partitions(long set) {
      if (set == 0) {
        return List.of(new long[0]);
      }
      long one = Long.lowestOneBit(set);
      List<long[]> all = new ArrayList<>();
      for (long[] rest : partitions(set - one)) {
        for (int home = 0; home <= rest.length; home++) {
          long[] parts = Arrays.copyOf(rest, Math.max(rest.length, home + 1));
          parts[home] |= one;
          all.add(parts);
        }
      }
      return all;
    }
  }
}
