package io.hivebraid.multiway.search;

/** What the search needs to know of a join graph. */
public interface Prices {
  /** The relations outside a set that share an attribute with it. */
  long neighbors(long relations);

  /** The size of the join of some connected relations. */
  double rows(long relations);

  /**
   * The cost of joining some parts in one shuffle; infinite if that is not allowed. It is at least
   * the {@link #leastToJoin} of their union plus the {@link #leastToShip} of each.
   */
  double group(long[] parts);

  double leastToJoin(long relations);

  double leastToShip(long relations);
}
