package io.hivebraid.multiway.shares;

/** A value of a join attribute that many rows hold. */
public final class SkewedKey {
  private final int attribute;
  private final long value;
  private final double[] fractions;

  /**
   * Describes a key.
   *
   * @param fractions for each input, the part of its rows that hold the key; 0 if it lacks the
   *     attribute
   */
  public SkewedKey(int attribute, long value, double[] fractions) {
    this.attribute = attribute;
    this.value = value;
    this.fractions = fractions.clone();
  }

  public int attribute() {
    return attribute;
  }

  /** As the grid names it. */
  public long value() {
    return value;
  }

  public double fraction(int input) {
    return fractions[input];
  }

  /** The total size of the rows that hold the key. */
  double weight(double[] sizes) {
    double weight = 0;
    for (int input = 0; input < sizes.length; input++) {
      weight += sizes[input] * fractions[input];
    }
    return weight;
  }
}
