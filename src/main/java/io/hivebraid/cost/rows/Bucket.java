package io.hivebraid.cost.rows;

/** The values in {@code [low, high)}, taken to be evenly spread and equally frequent. */
final class Bucket {
  final double low;
  final double high;
  final double share;
  final double distinct;

  Bucket(double low, double high, double share, double distinct) {
    this.low = low;
    this.high = high;
    this.share = share;
    this.distinct = distinct;
  }

  double width() {
    return high - low;
  }

  /** The part of this bucket within {@code [from, to)}; null if there is none. */
  Bucket slice(double from, double to) {
    double start = Math.max(low, from);
    double end = Math.min(high, to);
    if (end <= start) {
      return null;
    }
    double part = (end - start) / width();
    return new Bucket(start, end, share * part, distinct * part);
  }

  Bucket with(double newShare, double newDistinct) {
    return new Bucket(low, high, newShare, newDistinct);
  }
}
