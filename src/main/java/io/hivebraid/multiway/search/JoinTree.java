package io.hivebraid.multiway.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One way to join some relations, and its cost. */
public final class JoinTree {
  private final long relations;
  private final List<JoinTree> parts;
  private final boolean stock;
  private final double ownCost;
  private final double cost;

  private JoinTree(long relations, List<JoinTree> parts, boolean stock, double ownCost) {
    this.relations = relations;
    this.parts = Collections.unmodifiableList(new ArrayList<>(parts));
    this.stock = stock;
    this.ownCost = ownCost;
    cost = ownCost + parts.stream().mapToDouble(JoinTree::cost).sum();
  }

  /** A single relation, which costs the same in every plan. */
  public static JoinTree leaf(long relation) {
    return new JoinTree(relation, Collections.emptyList(), false, 0);
  }

  /** One of Hive's joins, left as it is. */
  public static JoinTree stock(List<JoinTree> parts, double ownCost) {
    return new JoinTree(union(parts), parts, true, ownCost);
  }

  /** A new join of all the parts in one shuffle. */
  public static JoinTree group(List<JoinTree> parts, double ownCost) {
    return new JoinTree(union(parts), parts, false, ownCost);
  }

  static JoinTree group(List<JoinTree> parts, Prices prices) {
    return group(parts, prices.group(sets(parts)));
  }

  private static long union(List<JoinTree> parts) {
    return parts.stream().mapToLong(JoinTree::relations).reduce(0, (a, b) -> a | b);
  }

  private static long[] sets(List<JoinTree> parts) {
    return parts.stream().mapToLong(JoinTree::relations).toArray();
  }

  public long relations() {
    return relations;
  }

  /** The inputs of its last join. */
  public List<JoinTree> parts() {
    return parts;
  }

  public long[] partSets() {
    return sets(parts);
  }

  public boolean isGroup() {
    return !stock && !parts.isEmpty();
  }

  /** The cost of all its joins. */
  public double cost() {
    return cost;
  }

  /** The tree and all those in it, each after its parts. */
  public Stream<JoinTree> nodes() {
    return Stream.concat(parts.stream().flatMap(JoinTree::nodes), Stream.of(this));
  }

  /** The same last join, of parts that are made in another way. */
  JoinTree over(List<JoinTree> otherParts) {
    return new JoinTree(relations, otherParts, stock, ownCost);
  }

  /** The cheaper tree; this one if they cost the same. */
  JoinTree orCheaper(JoinTree other) {
    return other.cost < cost ? other : this;
  }

  /** Such as {@code ([0 1 2] 3)}, with Hive's joins in round brackets. */
  @Override
  public String toString() {
    return parts.isEmpty()
        ? Integer.toString(Long.numberOfTrailingZeros(relations))
        : parts.stream()
            .map(JoinTree::toString)
            .collect(Collectors.joining(" ", stock ? "(" : "[", stock ? ")" : "]"));
  }
}
