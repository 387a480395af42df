package io.hivebraid.cost.stats;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.Histogram;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Estimates a column over all the rows of a scan from the statistics of some of its partitions. */
final class ColumnMerge {
  /** Like Hive, takes a column without statistics to have five rows for each value. */
  static final double ROWS_PER_GUESSED_VALUE = 5;

  /** A partition with this many rows for each value is taken to have all the values there are. */
  private static final double SATURATED = 100;

  /** How the statistics relate to the rows of the scan. */
  enum Coverage {
    /** They describe exactly these rows. */
    ALL,
    /** They describe partitions spread evenly over those read, the first and last included. */
    SAMPLE,
    /** Some rows are newer than the statistics, and may lie outside the known range. */
    OUTDATED
  }

  private final List<StoredColumn> parts;
  private final TypeInfo type;
  private final double rows;
  private final Coverage coverage;

  ColumnMerge(List<StoredColumn> parts, TypeInfo type, double rows, Coverage coverage) {
    this.parts = parts;
    this.type = type;
    this.rows = Math.max(1, rows);
    this.coverage = coverage;
  }

  static ColumnEstimate guess(TypeInfo type, double rows, double width) {
    return ColumnEstimate.guess(
        Math.min(rows / ROWS_PER_GUESSED_VALUE, Types.mostValues(type)), width);
  }

  ColumnEstimate estimate() {
    double stored = each(part -> part.width).average().orElse(Double.NaN);
    double width = Double.isNaN(stored) ? Types.width(type) : stored;
    if (each(part -> part.distinct).anyMatch(Double::isNaN) || parts.isEmpty()) {
      return guess(type, rows, width);
    }
    double nullShare = each(part -> part.nulls).sum() / known();
    double distinct = Math.min(rows, Math.min(distinct(), Types.mostValues(type)));
    Histogram histogram = histogram(distinct);
    return histogram == null
        ? ColumnEstimate.of(distinct, nullShare, width)
        : ColumnEstimate.of(histogram, nullShare, width);
  }

  /**
   * Partitions with separate ranges have separate values. Otherwise the count grows with the rows
   * as a power between 1, if no value repeats within a partition, and 0, if each repeats often.
   */
  private double distinct() {
    double sum = each(part -> part.distinct).sum();
    if (parts.size() > 1 && ranged() && !overlapping()) {
      return sum * rows / known();
    }
    double growth = 1 - Math.log(Math.max(1, known() / sum)) / Math.log(SATURATED);
    double most = each(part -> part.distinct).max().getAsDouble();
    double largest = Math.max(1, each(part -> part.rows).max().getAsDouble());
    return most * Math.pow(Math.max(1, rows / largest), Math.max(0, growth));
  }

  private Histogram histogram(double distinct) {
    // Where partitions look alike, the unseen ones will too.
    boolean alike = parts.size() > 1 && ranged() && overlapping();
    if (!ranged() || coverage == Coverage.OUTDATED && !alike) {
      return null;
    }
    if ((coverage == Coverage.ALL || alike) && parts.stream().allMatch(p -> p.sketch != null)) {
      return Sketches.histogram(parts, type, distinct);
    }
    return Histogram.uniform(
        each(part -> part.min).min().getAsDouble(),
        each(part -> part.max).max().getAsDouble(),
        distinct,
        Types.step(type));
  }

  private boolean ranged() {
    return parts.stream().allMatch(StoredColumn::hasRange);
  }

  /** Whether the average partition spans most of the whole range. */
  private boolean overlapping() {
    double whole = each(p -> p.max).max().getAsDouble() - each(p -> p.min).min().getAsDouble();
    return each(part -> part.max - part.min).average().getAsDouble() >= 0.6 * whole;
  }

  private double known() {
    return Math.max(1, each(part -> part.rows).sum());
  }

  private DoubleStream each(ToDoubleFunction<StoredColumn> figure) {
    return parts.stream().mapToDouble(figure);
  }
}
