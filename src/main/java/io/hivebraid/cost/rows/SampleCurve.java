package io.hivebraid.cost.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Turns a weighted sample into buckets, by drawing its cumulative distribution with as few straight
 * lines as the sample's precision allows (the Douglas-Peucker method).
 *
 * <p>Buckets of equal depth would record the sample's noise as skew. This way even data gives one
 * bucket, a frequent value gives a bucket to itself, and a gap in the values gives none.
 */
final class SampleCurve {
  /** The least deviation, as a share of the rows, that is worth a bucket boundary. */
  private static final double FINEST = 0.002;

  /** A KLL sketch of even data strays from a straight line by over twice its coarsest weight. */
  private static final double NOISE_IN_WEIGHTS = 3;

  /** The corners of the curve: a position, and the share of the rows below it. */
  private final List<double[]> corners = new ArrayList<>();

  private final double step;
  private final double rows;
  private final double tolerance;

  SampleCurve(SortedMap<Float, Long> items, long coarsest, double step) {
    this.step = step;
    rows = items.values().stream().mapToDouble(Long::doubleValue).sum();
    tolerance = Math.max(FINEST, NOISE_IN_WEIGHTS * coarsest / rows);
    double below = 0;
    for (Map.Entry<Float, Long> item : items.entrySet()) {
      float value = item.getKey();
      addCorner(start(value), below);
      below += item.getValue() / rows;
      addCorner(start(value) + Math.max(step, Math.ulp(value)), below);
    }
  }

  /** Undoes the rounding to float where the column's type allows it. */
  private double start(float value) {
    return Math.ulp(value) <= step ? Math.rint(value / step) * step : value;
  }

  private void addCorner(double position, double below) {
    if (corners.isEmpty() || position > corners.get(corners.size() - 1)[0] + step / 2) {
      corners.add(new double[] {position, below});
    } else {
      corners.get(corners.size() - 1)[1] = below;
    }
  }

  List<Bucket> buckets(double distinct) {
    List<Bucket> ranges = new ArrayList<>();
    split(0, corners.size() - 1, ranges);
    return spread(ranges, Math.max(1, distinct));
  }

  private void split(int first, int last, List<Bucket> ranges) {
    double[] from = corners.get(first);
    double[] to = corners.get(last);
    double slope = (to[1] - from[1]) / (to[0] - from[0]);
    int farthest = -1;
    double deviation = tolerance;
    for (int i = first + 1; i < last; i++) {
      double off = Math.abs(corners.get(i)[1] - from[1] - slope * (corners.get(i)[0] - from[0]));
      if (off > deviation) {
        deviation = off;
        farthest = i;
      }
    }
    if (farthest >= 0) {
      split(first, farthest, ranges);
      split(farthest, last, ranges);
    } else if (to[1] > from[1]) {
      ranges.add(new Bucket(from[0], to[0], to[1] - from[1], 1));
    }
  }

  /** Shares out the distinct values by width, giving no range more than it can hold. */
  private List<Bucket> spread(List<Bucket> ranges, double distinct) {
    double sparsest = 1 / (ranges.get(ranges.size() - 1).high - ranges.get(0).low);
    double densest = 1 / step;
    for (int round = 0; round < 40; round++) {
      double density = Math.sqrt(sparsest) * Math.sqrt(densest);
      double placed = ranges.stream().mapToDouble(r -> holds(r, density, distinct)).sum();
      if (placed > distinct) {
        densest = density;
      } else {
        sparsest = density;
      }
    }
    List<Bucket> buckets = new ArrayList<>();
    for (Bucket range : ranges) {
      buckets.add(range.with(range.share, holds(range, densest, distinct)));
    }
    return buckets;
  }

  private double holds(Bucket range, double density, double distinct) {
    // One stray value makes a very wide range, which must not draw all the values to itself.
    double most = range.share <= 2 * tolerance ? distinct / 4 : distinct;
    return Math.max(1, Math.min(range.width() * density, Math.min(most, range.share * rows)));
  }
}
