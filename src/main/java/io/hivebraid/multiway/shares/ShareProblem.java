package io.hivebraid.multiway.shares;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Relations to be spread over a grid. A relation is cut along each dimension that it has and copied
 * along the others, so the load of a cell is the sum, over the relations, of size divided by the
 * product of the relation's shares.
 */
public final class ShareProblem {
  private final double[] sizes;
  private final int[][] holders;
  private final double[] limits;

  /**
   * States a problem.
   *
   * @param sizes for each relation, its size in any one unit
   * @param holders for each dimension, the relations that have it
   * @param limits for each dimension, its number of distinct values: no share can usefully be more
   */
  public ShareProblem(double[] sizes, int[][] holders, double[] limits) {
    this.sizes = sizes.clone();
    this.holders = holders.clone();
    this.limits = Arrays.stream(limits).map(limit -> Math.max(1, Math.floor(limit))).toArray();
  }

  /** The real shares with the least load, multiplying to {@code cells} if the limits allow. */
  public double[] realShares(double cells) {
    double[] least = new double[dimensions()];
    Arrays.fill(least, 1);
    return new Lagrange(this, least, usefulLimits(cells)).solve(cells);
  }

  /** The whole shares with the least load, multiplying to at most {@code cells}. */
  public int[] wholeShares(int cells) {
    return new WholeShareSearch(this, cells).run();
  }

  /** What one cell receives of each relation. */
  public double[] loads(double[] shares) {
    double[] loads = sizes.clone();
    for (int dimension = 0; dimension < shares.length; dimension++) {
      for (int relation : holders[dimension]) {
        loads[relation] /= shares[dimension];
      }
    }
    return loads;
  }

  public double load(double[] shares) {
    double sum = 0;
    for (double load : loads(shares)) {
      sum += load;
    }
    return sum;
  }

  public double load(int[] shares) {
    return load(IntStream.of(shares).asDoubleStream().toArray());
  }

  int dimensions() {
    return holders.length;
  }

  int[] holders(int dimension) {
    return holders[dimension];
  }

  /**
   * The limits, with 1 for each dominated dimension: one whose relations all have another that can
   * take its share as well. Moving the share there cuts the same relations, and perhaps more.
   */
  double[] usefulLimits(double cells) {
    double[] useful = Arrays.stream(limits).map(limit -> Math.min(limit, cells)).toArray();
    for (int weak = 0; weak < useful.length; weak++) {
      for (int strong = 0; strong < useful.length && useful[weak] > 1; strong++) {
        if (strong != weak && useful[strong] >= cells && covers(holders[strong], holders[weak])) {
          useful[weak] = 1;
        }
      }
    }
    return useful;
  }

  private static boolean covers(int[] all, int[] some) {
    int found = 0;
    for (int wanted : some) {
      for (int relation : all) {
        found += relation == wanted ? 1 : 0;
      }
    }
    return found == some.length;
  }
}
