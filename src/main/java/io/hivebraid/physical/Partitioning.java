package io.hivebraid.physical;

import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How the rows that reach a step are spread over cells: by a hash of some of the step's keys, or
 * over a grid. A step requires one, and each of its inputs provides one.
 */
public final class Partitioning {
  /** For each hashed value in turn, the step's keys that equal it. */
  private final List<Set<Integer>> hashed;

  private final Grid grid;
  private final Spread spread;

  private Partitioning(List<Set<Integer>> hashed, Grid grid, Spread spread) {
    this.spread = spread;
    this.hashed = Collections.unmodifiableList(new ArrayList<>(hashed));
    this.grid = grid;
  }

  /** By a hash of the step's keys with these numbers, in this order. */
  public static Partitioning onKeys(int... keys) {
    return hash(Arrays.stream(keys).mapToObj(Collections::singleton).collect(Collectors.toList()));
  }

  /** By a hash of some values, each known to equal the given keys, which may be none. */
  public static Partitioning hash(List<Set<Integer>> equalKeys) {
    return new Partitioning(equalKeys, null, null);
  }

  public static Partitioning grid(Grid grid) {
    return new Partitioning(Collections.emptyList(), grid, null);
  }

  /** The same, but for some keys whose rows are in several cells. */
  public Partitioning with(Spread hotKeys) {
    return new Partitioning(hashed, grid, hotKeys);
  }

  /** Null if each key has one cell. */
  public Spread spread() {
    return spread;
  }

  /** Null unless rows are replicated over a grid. */
  public Grid grid() {
    return grid;
  }

  /** The number of hashed values. */
  public int width() {
    return hashed.size();
  }

  /** For each hashed value, a key that equals it. Each must equal one. */
  public int[] keys() {
    return hashed.stream().mapToInt(equal -> equal.iterator().next()).toArray();
  }

  /** The coarser partitioning on just the hashed values at these positions. It spreads no key. */
  public Partitioning on(int... positions) {
    return hash(Arrays.stream(positions).mapToObj(hashed::get).collect(Collectors.toList()));
  }

  /** What it provides to a later step, given which of that step's keys equal each of this one's. */
  public Partitioning seenAs(Function<Set<Integer>, Set<Integer>> laterKeys) {
    return hash(
        hashed.stream()
            .map(keys -> spread == null ? laterKeys.apply(keys) : Collections.<Integer>emptySet())
            .collect(Collectors.toList()));
  }

  /**
   * Whether every row is in the cell that the required partitioning would choose. Having the rows
   * of a key together is not enough, since they also have to meet those of the other inputs.
   */
  public boolean satisfies(Partitioning required) {
    if (grid != null || required.grid != null) {
      return grid == required.grid;
    }
    return spread == required.spread
        && width() > 0
        && width() == required.width()
        && IntStream.range(0, width())
            .noneMatch(i -> Collections.disjoint(hashed.get(i), required.hashed.get(i)));
  }
}
