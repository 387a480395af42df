package io.hivebraid.cost.rows;

/** One value that holds a large share of a column's rows. */
public final class HeavyKey {
  private final double value;
  private final double share;

  HeavyKey(double value, double share) {
    this.value = value;
    this.share = share;
  }

  /** The number itself; days since 1970 for a date and seconds for a timestamp. */
  public double value() {
    return value;
  }

  /** Its share of the rows that are not NULL. */
  public double share() {
    return share;
  }
}
