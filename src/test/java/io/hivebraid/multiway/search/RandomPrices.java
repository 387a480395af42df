package io.hivebraid.multiway.search;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A random connected join graph, in which replication grows with the size of a group. */
final class RandomPrices implements Prices {
  private static final double HIVES_COST_PER_ROW = 3;

  private final double[] sizes;

  /** Zero where two relations have no attribute in common. */
  private final double[][] selectivities;

  private int groupsPriced;

  RandomPrices(int relations, double density, long seed) {
    Random random = new Random(seed);
    sizes = random.doubles(relations).map(x -> Math.pow(10, 2 + 3 * x)).toArray();
    selectivities = new double[relations][relations];
    for (int one = 1; one < relations; one++) {
      int parent = random.nextInt(one);
      for (int other = 0; other < one; other++) {
        if (other == parent || random.nextDouble() < density) {
          double fanOut = Math.pow(10, 3 * random.nextDouble() - 1);
          selectivities[one][other] = Math.min(1, fanOut / Math.max(sizes[one], sizes[other]));
          selectivities[other][one] = selectivities[one][other];
        }
      }
    }
  }

  /** Joins the relations one by one, in the order of their numbers. */
  JoinTree stockPlan() {
    JoinTree plan = JoinTree.leaf(1);
    for (int next = 1; next < sizes.length; next++) {
      double cost = HIVES_COST_PER_ROW * (rows(plan.relations()) + sizes[next]);
      plan = JoinTree.stock(List.of(plan, JoinTree.leaf(1L << next)), cost);
    }
    return plan;
  }

  int groupsPriced() {
    return groupsPriced;
  }

  @Override
  public long neighbors(long set) {
    long found = 0;
    for (int one = 0; one < sizes.length; one++) {
      for (int other = 0; (set >> one & 1) != 0 && other < sizes.length; other++) {
        found |= selectivities[one][other] > 0 ? 1L << other : 0;
      }
    }
    return found & ~set;
  }

  @Override
  public double rows(long set) {
    double rows = 1;
    for (int one = 0; one < sizes.length; one++) {
      if ((set >> one & 1) != 0) {
        rows *= sizes[one];
        for (int other = 0; other < one; other++) {
          boolean joined = (set >> other & 1) != 0 && selectivities[one][other] > 0;
          rows *= joined ? selectivities[one][other] : 1;
        }
      }
    }
    return Math.max(1, rows);
  }

  @Override
  public double group(long[] parts) {
    groupsPriced++;
    double largest = Arrays.stream(parts).mapToDouble(this::rows).max().getAsDouble();
    double others = Arrays.stream(parts).mapToDouble(this::rows).sum() - largest;
    return leastToJoin(Arrays.stream(parts).sum())
        + leastToShip(largest)
        + leastToShip(others) * Math.pow(parts.length - 1, 2);
  }

  @Override
  public double leastToJoin(long set) {
    return 100 + rows(set) / 10;
  }

  @Override
  public double leastToShip(long set) {
    return leastToShip(rows(set));
  }

  private static double leastToShip(double rows) {
    return 2.5 * rows;
  }
}
