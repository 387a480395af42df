package io.hivebraid.cost.rows;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/**
 * How the values of a numeric, date or timestamp column are spread, NULLs apart.
 *
 * <p>A value {@code v} occupies {@code [v, v + step)}, where the step is the least difference
 * between two values of the type. A frequent value is therefore just a narrow bucket, and needs no
 * rules of its own. Buckets are sorted and disjoint, and their shares add up to 1.
 */
public final class Histogram {
  private final List<Bucket> buckets = new ArrayList<>();
  private final double step;

  /** The total of the shares before they were scaled to 1: what an operation kept. */
  private final double kept;

  Histogram(List<Bucket> parts, double step) {
    this.step = step;
    this.kept = parts.stream().mapToDouble(part -> part.share).sum();
    for (Bucket part : parts) {
      if (part.share > 0 && part.distinct > 0) {
        buckets.add(part.with(part.share / kept, part.distinct));
      }
    }
  }

  /** Equally frequent values from {@code min} to {@code max}, both included. */
  public static Histogram uniform(double min, double max, double distinct, double step) {
    double unit = usableStep(min, max, step);
    double width = max + unit - min;
    List<Bucket> one = new ArrayList<>();
    one.add(new Bucket(min, max + unit, 1, Math.max(1, Math.min(distinct, width / unit))));
    return new Histogram(one, unit);
  }

  /**
   * The distribution in a weighted sample, such as the items of a KLL sketch.
   *
   * @param items the rows that each value stands for; a float may cover several of the column's
   * @param coarsest the most rows that one sampled row stands for, which limits the precision
   * @param distinct the number of distinct values in the column, which a sample cannot tell
   * @param step 1 for whole numbers, 0.01 for two decimals, 0 for floating point
   */
  public static Histogram ofSample(
      SortedMap<Float, Long> items, long coarsest, double distinct, double step) {
    double unit = usableStep(items.firstKey(), items.lastKey(), step);
    return new Histogram(new SampleCurve(items, coarsest, unit).buckets(distinct), unit);
  }

  /** A step so small that adding it changed nothing would make buckets of no width. */
  private static double usableStep(double min, double max, double step) {
    return Math.max(step, 16 * Math.ulp(Math.max(1, Math.max(Math.abs(min), Math.abs(max)))));
  }

  public double distinct() {
    return buckets.stream().mapToDouble(bucket -> bucket.distinct).sum();
  }

  public double step() {
    return step;
  }

  public boolean isEmpty() {
    return buckets.isEmpty();
  }

  /** Whether it tells no more than a range and a distinct count would. */
  public boolean isUniform() {
    return buckets.size() <= 1;
  }

  public double min() {
    return buckets.get(0).low;
  }

  public double max() {
    return buckets.get(buckets.size() - 1).high - step;
  }

  /** The share of the most frequent value. */
  public double topShare() {
    return buckets.stream().mapToDouble(b -> b.share / Math.max(1, b.distinct)).max().orElse(0);
  }

  /** The values that are known to hold at least the given share each, most frequent first. */
  public List<HeavyKey> heavyKeys(double leastShare) {
    List<HeavyKey> keys = new ArrayList<>();
    for (Bucket bucket : buckets) {
      long places = Math.max(1, Math.round(bucket.width() / step));
      // Where a bucket has empty places, nothing tells which of them the frequent values take.
      if (bucket.distinct > places - 0.5 && bucket.share / places >= leastShare) {
        for (long i = 0; i < places; i++) {
          keys.add(new HeavyKey(bucket.low + i * step, bucket.share / places));
        }
      }
    }
    keys.sort(Comparator.comparingDouble(HeavyKey::share).reversed());
    return keys;
  }

  /** The share of the rows equal to a value, which is taken to occur if it lies in a bucket. */
  double shareOf(double value) {
    double middle = value + step / 2;
    for (Bucket bucket : buckets) {
      if (bucket.low <= middle && middle < bucket.high) {
        return bucket.share / Math.max(1, bucket.distinct);
      }
    }
    return 0;
  }

  /** What the operation that made this histogram kept of its input, or of all pairs of rows. */
  double kept() {
    return kept;
  }

  /** The values from {@code min} to {@code max}, both included. */
  Histogram between(double min, double max) {
    List<Bucket> parts = new ArrayList<>();
    for (Bucket bucket : buckets) {
      Bucket part = bucket.slice(min, max + step);
      if (part != null) {
        parts.add(part);
      }
    }
    return new Histogram(parts, step);
  }

  /** The key of an equi-join. In each range, the side with fewer values finds them all. */
  Histogram join(Histogram other) {
    return overlay(
        other,
        (a, b) ->
            a == null || b == null
                ? null
                : a.with(
                    a.share * b.share / Math.max(a.distinct, b.distinct),
                    Math.min(a.distinct, b.distinct)));
  }

  /** The rows whose value occurs in the other histogram. */
  Histogram matching(Histogram other) {
    return overlay(
        other,
        (a, b) -> {
          if (a == null || b == null) {
            return null;
          }
          double found = Math.min(1, b.distinct / a.distinct);
          return a.with(a.share * found, a.distinct * found);
        });
  }

  /** Both sets of rows together, of which this one makes up the given share. */
  Histogram union(Histogram other, double ownShare) {
    return overlay(
        other,
        (a, b) -> {
          if (a == null || b == null) {
            return a == null
                ? b.with(b.share * (1 - ownShare), b.distinct)
                : a.with(a.share * ownShare, a.distinct);
          }
          double share = a.share * ownShare + b.share * (1 - ownShare);
          return a.with(share, Math.max(a.distinct, b.distinct));
        });
  }

  /** What is left when each of the {@code rows} is kept by chance. */
  Histogram thin(double rows, double chance) {
    List<Bucket> parts = new ArrayList<>();
    for (Bucket bucket : buckets) {
      double left = ColumnEstimate.survivors(bucket.distinct, rows * bucket.share, chance);
      parts.add(bucket.with(bucket.share, left));
    }
    return new Histogram(parts, step);
  }

  /** The same ranges, with so many times the values. */
  Histogram crowded(double times) {
    List<Bucket> parts = new ArrayList<>();
    buckets.forEach(bucket -> parts.add(bucket.with(bucket.share, bucket.distinct * times)));
    return new Histogram(parts, step);
  }

  /** The values once each, as a GROUP BY on this column leaves them. */
  Histogram deduplicate() {
    List<Bucket> parts = new ArrayList<>();
    for (Bucket bucket : buckets) {
      parts.add(bucket.with(bucket.distinct, bucket.distinct));
    }
    return new Histogram(parts, step);
  }

  /** Cuts both histograms at every boundary of either, and combines the parts range by range. */
  private Histogram overlay(Histogram other, BinaryOperator<Bucket> combine) {
    TreeSet<Double> cuts = new TreeSet<>();
    addBoundaries(cuts);
    other.addBoundaries(cuts);
    List<Bucket> parts = new ArrayList<>();
    int mine = 0;
    int theirs = 0;
    double from = Double.NEGATIVE_INFINITY;
    for (double to : cuts) {
      mine = firstEndingAfter(from, mine);
      theirs = other.firstEndingAfter(from, theirs);
      Bucket a = slice(mine, from, to);
      Bucket b = other.slice(theirs, from, to);
      Bucket part = a == null && b == null ? null : combine.apply(a, b);
      if (part != null) {
        parts.add(part);
      }
      from = to;
    }
    return new Histogram(parts, Math.max(step, other.step));
  }

  private void addBoundaries(TreeSet<Double> cuts) {
    for (Bucket bucket : buckets) {
      cuts.add(bucket.low);
      cuts.add(bucket.high);
    }
  }

  private int firstEndingAfter(double point, int start) {
    int index = start;
    while (index < buckets.size() && buckets.get(index).high <= point) {
      index++;
    }
    return index;
  }

  private Bucket slice(int index, double from, double to) {
    return index < buckets.size() ? buckets.get(index).slice(from, to) : null;
  }
}
