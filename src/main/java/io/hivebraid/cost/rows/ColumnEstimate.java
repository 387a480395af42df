package io.hivebraid.cost.rows;

import java.util.Collections;
import java.util.List;

/** What is known of one column's values. */
public final class ColumnEstimate {
  private final double distinct;
  private final double nullShare;
  private final double width;
  private final Histogram histogram;
  private final boolean guessed;

  /** The share of the values that conditions on other columns have left. */
  private final double survival;

  private ColumnEstimate(
      double distinct, double nullShare, double width, Histogram histogram, boolean guessed) {
    this(distinct, nullShare, width, histogram, guessed, 1);
  }

  private ColumnEstimate(
      double distinct,
      double nullShare,
      double width,
      Histogram histogram,
      boolean guessed,
      double survival) {
    this.survival = survival;
    this.distinct = Math.max(1, distinct);
    this.nullShare = Math.max(0, Math.min(1, nullShare));
    this.width = width;
    this.histogram = histogram == null || histogram.isEmpty() ? null : histogram;
    this.guessed = guessed;
  }

  /** A column of equally frequent values, of {@code width} bytes each. */
  public static ColumnEstimate of(double distinct, double nullShare, double width) {
    return new ColumnEstimate(distinct, nullShare, width, null, false);
  }

  public static ColumnEstimate of(Histogram histogram, double nullShare, double width) {
    return new ColumnEstimate(histogram.distinct(), nullShare, width, histogram, false);
  }

  /** A column whose distinct count rests on no statistics. */
  public static ColumnEstimate guess(double distinct, double width) {
    return new ColumnEstimate(distinct, 0, width, null, true);
  }

  /** The number of distinct values, NULL apart; at least 1. */
  public double distinct() {
    return distinct;
  }

  public double nullShare() {
    return nullShare;
  }

  /** The average size of a value, in bytes. */
  public double width() {
    return width;
  }

  /**
   * The size of a value in a Mux's block, which holds a number in the bytes that its range needs.
   */
  public double packedWidth() {
    if (histogram == null) {
      return width;
    }
    double places = (histogram.max() - histogram.min()) / histogram.step() + 1;
    return Math.min(width, Math.max(1, Math.ceil(Math.log(places) / Math.log(1 << Byte.SIZE))));
  }

  /** Null where not even the range is known, as for text. */
  public Histogram histogram() {
    return histogram;
  }

  /** Whether the distinct count is an assumption. */
  public boolean isGuessed() {
    return guessed;
  }

  /** The share of all rows that the most frequent value holds, NULL apart. */
  public double topShare() {
    return (1 - nullShare) * (histogram == null ? 1 / distinct : histogram.topShare());
  }

  /** The values known to hold at least the given share each, most frequent first. */
  public List<HeavyKey> heavyKeys(double leastShare) {
    return histogram == null ? Collections.emptyList() : histogram.heavyKeys(leastShare);
  }

  /** The share of all rows that equal a constant; pass NaN for one that is not a number. */
  public double shareOf(double value) {
    boolean placed = histogram != null && !Double.isNaN(value);
    return (1 - nullShare) * (placed ? histogram.shareOf(value) : 1 / distinct);
  }

  public ColumnEstimate withNullShare(double share) {
    return new ColumnEstimate(distinct, share, width, histogram, guessed, survival);
  }

  /** This column, not NULL, with another distribution. */
  ColumnEstimate narrowed(Histogram values) {
    return new ColumnEstimate(values.distinct(), 0, width, values, guessed, survival);
  }

  ColumnEstimate narrowed(double values) {
    return new ColumnEstimate(values, 0, width, null, guessed);
  }

  /** What is left when each of the {@code rows} is kept by chance. */
  ColumnEstimate thin(double rows, double chance) {
    if (chance >= 1) {
      return this;
    }
    double values = rows * (1 - nullShare);
    Histogram left = histogram == null ? null : histogram.thin(values, chance);
    double count = left == null ? survivors(distinct, values, chance) : left.distinct();
    return new ColumnEstimate(count, nullShare, width, left, guessed, survival * count / distinct);
  }

  /**
   * This key as a join with another meets it, with the values outside that one's range as NULL. A
   * filter is taken to have kept values within the range: a calendar may span centuries, but a
   * query asks it for a year that has sales.
   */
  ColumnEstimate facing(ColumnEstimate other) {
    if (survival >= 1 || guessed || histogram == null || other.histogram == null) {
      return this;
    }
    Histogram inside = histogram.between(other.histogram.min(), other.histogram.max());
    if (inside.isEmpty()) {
      return this;
    }
    double crowding = 1 / Math.max(survival, inside.kept());
    double present = (1 - nullShare) * inside.kept() * crowding;
    return of(inside.crowded(crowding), 1 - present, width);
  }

  ColumnEstimate deduplicate() {
    Histogram once = histogram == null ? null : histogram.deduplicate();
    return new ColumnEstimate(
        distinct, Math.min(nullShare, 1 / distinct), width, once, guessed, survival);
  }

  /** Both columns together, of whose rows this one makes up the given share. */
  ColumnEstimate union(ColumnEstimate other, double own) {
    boolean ranged = histogram != null && other.histogram != null;
    Histogram both = ranged ? histogram.union(other.histogram, own) : null;
    return new ColumnEstimate(
        ranged ? both.distinct() : Math.max(distinct, other.distinct),
        nullShare * own + other.nullShare * (1 - own),
        width * own + other.width * (1 - own),
        both,
        guessed || other.guessed);
  }

  /** How many of the values keep a row, when each of the rows is kept by chance. */
  public static double survivors(double distinct, double rows, double chance) {
    double rowsPerValue = Math.max(1, rows / distinct);
    return distinct * -Math.expm1(rowsPerValue * Math.log1p(-Math.min(1, chance)));
  }
}
