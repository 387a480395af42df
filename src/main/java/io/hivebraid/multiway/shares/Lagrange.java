package io.hivebraid.multiway.shares;

/**
 * Finds the real shares with the least load, for any graph and with bounds on each share.
 *
 * <p>At the optimum the Lagrange conditions hold: the relations of every dimension that is not at a
 * bound add up to the same load. The load is convex in the logarithms of the shares, so it is
 * enough to keep moving share from the dimension with the least such load to the one with the most.
 * The best amount to move has a closed form.
 */
final class Lagrange {
  private static final double TOLERANCE = 1e-6;
  private static final int MOVES_PER_DIMENSION = 60;

  private final ShareProblem problem;
  private final double[] least;
  private final double[] most;
  private final double[] shares;
  private double[] loads;

  Lagrange(ShareProblem problem, double[] least, double[] most) {
    this.problem = problem;
    this.least = least;
    this.most = most;
    shares = least.clone();
  }

  double[] solve(double cells) {
    spend(cells);
    loads = problem.loads(shares);
    int moves = MOVES_PER_DIMENSION * shares.length;
    while (moves > 0 && improve()) {
      moves--;
    }
    return shares;
  }

  /** Any start will do that uses all the cells, or reaches every upper bound. */
  private void spend(double cells) {
    double left = cells;
    for (double share : shares) {
      left /= share;
    }
    for (int dimension = 0; dimension < shares.length && left > 1; dimension++) {
      double factor = Math.min(left, most[dimension] / shares[dimension]);
      shares[dimension] *= factor;
      left /= factor;
    }
  }

  private boolean improve() {
    int taker = -1;
    int giver = -1;
    double highest = 0;
    double lowest = Double.MAX_VALUE;
    for (int dimension = 0; dimension < shares.length; dimension++) {
      boolean canTake = shares[dimension] < most[dimension] * (1 - TOLERANCE);
      boolean canGive = shares[dimension] > least[dimension] * (1 + TOLERANCE);
      double load = canTake || canGive ? loadOf(dimension) : 0;
      if (canTake && load > highest) {
        taker = dimension;
        highest = load;
      }
      if (canGive && load < lowest) {
        giver = dimension;
        lowest = load;
      }
    }
    if (taker < 0 || giver < 0 || highest <= lowest * (1 + TOLERANCE)) {
      return false;
    }
    // Relations with both dimensions do not change; the rest cost shrinking / f + growing * f.
    double common = commonLoad(taker, giver);
    double best = Math.sqrt((highest - common) / Math.max(0, lowest - common));
    double factor =
        Math.min(best, Math.min(most[taker] / shares[taker], shares[giver] / least[giver]));
    scale(taker, factor);
    scale(giver, 1 / factor);
    return true;
  }

  private double loadOf(int dimension) {
    double load = 0;
    for (int relation : problem.holders(dimension)) {
      load += loads[relation];
    }
    return load;
  }

  private double commonLoad(int one, int other) {
    double load = 0;
    for (int relation : problem.holders(one)) {
      for (int candidate : problem.holders(other)) {
        load += relation == candidate ? loads[relation] : 0;
      }
    }
    return load;
  }

  private void scale(int dimension, double factor) {
    shares[dimension] *= factor;
    for (int relation : problem.holders(dimension)) {
      loads[relation] /= factor;
    }
  }
}
