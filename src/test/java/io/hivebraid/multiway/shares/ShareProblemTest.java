package io.hivebraid.multiway.shares;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShareProblemTest {
  private static final int[][] TRIANGLE = {{0, 2}, {0, 1}, {1, 2}};

  @Test
  void triangle() {
    check(unlimited(TRIANGLE, 1, 2, 4), 512, 48, 8, 4, 16);
  }

  @Test
  void chainWhoseEndsAreDominated() {
    check(unlimited(new int[][] {{0}, {0, 1}, {1, 2}, {2}}, 4, 9, 1), 64, 41, 1, 16, 4, 1);
  }

  @Test
  void star() {
    check(unlimited(new int[][] {{0, 1}, {0, 2}, {0, 3}}, 100, 1, 2, 4), 512, 484, 4, 8, 16);
  }

  @Test
  void noShareFallsBelowOne() {
    check(unlimited(new int[][] {{0, 1}, {1, 2}}, 1000, 1, 1), 4, 1005, 4, 1);
  }

  @Test
  void noShareExceedsTheDistinctCount() {
    ShareProblem problem =
        new ShareProblem(new double[] {1, 1, 1}, TRIANGLE, new double[] {2, 99, 99});

    check(problem, 128, 18, 2, 8, 8);
  }

  @Test
  void aDominatedAttributeTakesWhatItsSuperiorCannot() {
    ShareProblem problem =
        new ShareProblem(
            new double[] {8, 8, 1}, new int[][] {{0, 1, 2}, {0, 1}}, new double[] {2, 99});

    check(problem, 16, 24, 2, 8);
  }

  @Test
  void wholeSharesUseTheCellsThatRoundingWouldWaste() {
    assertThat(unlimited(TRIANGLE, 1, 1, 1).wholeShares(16)).containsExactlyInAnyOrder(2, 2, 4);
  }

  @Test
  void matchesBruteForceOnRandomGraphs() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      int relations = 2 + random.nextInt(6);
      int[][] holders = new int[1 + random.nextInt(6)][];
      Arrays.setAll(
          holders, d -> random.ints(1 + random.nextInt(3), 0, relations).distinct().toArray());
      double[] limits = random.doubles(holders.length, 0, 7).map(Math::exp).toArray();
      ShareProblem problem =
          new ShareProblem(
              random.doubles(relations, 0, 6).map(Math::exp).toArray(), holders, limits);
      int cells = 1 + random.nextInt(300);

      int[] shares = problem.wholeShares(cells);
      double least = leastLoad(problem, limits, new int[holders.length], 0, cells);
      assertThat(IntStream.of(shares).reduce(1, (a, b) -> a * b)).isLessThanOrEqualTo(cells);
      assertThat(problem.load(shares)).as("seed " + seed).isCloseTo(least, withinPercentage(0.001));
      assertThat(problem.load(problem.realShares(cells))).isLessThanOrEqualTo(least * 1.00001);
    }
  }

  private static double leastLoad(
      ShareProblem problem, double[] limits, int[] shares, int dimension, int cells) {
    if (dimension == shares.length) {
      return problem.load(shares);
    }
    double least = Double.MAX_VALUE;
    for (int share = 1; share <= Math.min(cells, limits[dimension]); share++) {
      shares[dimension] = share;
      least = Math.min(least, leastLoad(problem, limits, shares, dimension + 1, cells / share));
    }
    return least;
  }

  private static ShareProblem unlimited(int[][] holders, double... sizes) {
    double[] limits = new double[holders.length];
    Arrays.fill(limits, 1e9);
    return new ShareProblem(sizes, holders, limits);
  }

  private static void check(ShareProblem problem, int cells, double shipped, int... shares) {
    assertThat(problem.realShares(cells))
        .containsExactly(IntStream.of(shares).asDoubleStream().toArray(), within(1e-3));
    assertThat(problem.wholeShares(cells)).containsExactly(shares);
    assertThat(problem.load(shares) * cells).isCloseTo(shipped, within(1e-9));
  }
}
