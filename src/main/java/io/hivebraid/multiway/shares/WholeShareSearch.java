package io.hivebraid.multiway.shares;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the whole shares with the least load, by branch and bound. Rounding the real shares would
 * leave many cells unused: three shares of 2.5 round down to 8 cells of 16.
 *
 * <p>Each dimension tries whole numbers outward from its real share. The real optimum of the
 * remaining dimensions bounds a branch, and by convexity only rises further out.
 */
final class WholeShareSearch {
  /** Bounds the search of very large graphs, which then keeps the best shares it has seen. */
  private static final int MOST_RELAXATIONS = 1500;

  private static final double SLACK = 1e-9;

  private final ShareProblem problem;
  private final int cells;
  private final double[] least;
  private final double[] most;
  private final int[] free;
  private double[] best;
  private double bestLoad = Double.MAX_VALUE;
  private int relaxations;

  WholeShareSearch(ShareProblem problem, int cells) {
    this.problem = problem;
    this.cells = cells;
    least = new double[problem.dimensions()];
    Arrays.fill(least, 1);
    most = problem.usefulLimits(cells);
    free = IntStream.range(0, most.length).filter(dimension -> most[dimension] > 1).toArray();
  }

  int[] run() {
    choose(0, cells, relax());
    return Arrays.stream(best).mapToInt(share -> (int) share).toArray();
  }

  /** Chooses the shares from one dimension on, which may multiply to {@code left}. */
  private void choose(int index, int left, double[] real) {
    if (index == free.length || left == 1) {
      double load = problem.load(least);
      if (load < bestLoad) {
        bestLoad = load;
        best = least.clone();
      }
      return;
    }
    int dimension = free[index];
    double limit = most[dimension];
    int highest = (int) Math.min(limit, left);
    int start = (int) Math.max(1, Math.min(highest, Math.round(real[dimension])));
    tryShare(index, start, left);
    int share = start - 1;
    while (share >= 1 && tryShare(index, share, left)) {
      share--;
    }
    share = start + 1;
    while (share <= highest && tryShare(index, share, left)) {
      share++;
    }
    least[dimension] = 1;
    most[dimension] = limit;
  }

  /** Explores one share, and says whether those beyond it are worth a look. */
  private boolean tryShare(int index, int share, int left) {
    if (best != null && relaxations > MOST_RELAXATIONS) {
      return false;
    }
    least[free[index]] = share;
    most[free[index]] = share;
    double[] real = relax();
    if (problem.load(real) >= bestLoad * (1 - SLACK)) {
      return false;
    }
    choose(index + 1, left / share, real);
    return true;
  }

  private double[] relax() {
    relaxations++;
    return new Lagrange(problem, least, most).solve(cells);
  }
}
