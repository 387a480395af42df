package io.hivebraid.multiway.shares;

import io.hivebraid.runtime.multiway.JoinKeys;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The inputs of a replicated join, as far as they decide the shape of its grid. */
public final class GridDemand {
  private final JoinKeys keys;
  private final double[] sizes;
  private final double[] distinct;

  /**
   * Describes the inputs.
   *
   * @param sizes for each input, what it costs to ship once
   * @param distinct the number of distinct values of each attribute, then for each input the number
   *     of distinct rows that its router can tell apart
   */
  public GridDemand(JoinKeys keys, double[] sizes, double[] distinct) {
    this.keys = keys;
    this.sizes = sizes.clone();
    this.distinct = distinct.clone();
  }

  public ShareProblem problem() {
    return problem(sizes, new boolean[keys.attributes()]);
  }

  /** The problem for a part of the rows, in which some attributes have a single value. */
  ShareProblem problem(double[] partSizes, boolean[] single) {
    int[][] holders = new int[distinct.length][];
    Arrays.setAll(holders, this::holders);
    double[] limits = distinct.clone();
    for (int attribute = 0; attribute < single.length; attribute++) {
      limits[attribute] = single[attribute] ? 1 : limits[attribute];
    }
    return new ShareProblem(partSizes, holders, limits);
  }

  JoinKeys keys() {
    return keys;
  }

  double[] sizes() {
    return sizes.clone();
  }

  private int[] holders(int dimension) {
    return dimension < keys.attributes()
        ? IntStream.range(0, keys.inputs()).filter(input -> keys.has(input, dimension)).toArray()
        : new int[] {dimension - keys.attributes()};
  }
}
