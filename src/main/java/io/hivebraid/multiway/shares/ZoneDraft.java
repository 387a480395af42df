package io.hivebraid.multiway.shares;

import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One zone of a grid while its cells are being allotted, with the load that they would get. */
final class ZoneDraft {
  private final int[] heavy;
  private final double[] sizes;
  private final ShareProblem problem;

  /** For each attribute and input, the share of the input's rows whose key falls in this zone. */
  private final double[][] within;

  /** Heavy keys that have no zone of their own, and fall in this one. */
  private final List<SkewedKey> strays = new ArrayList<>();

  private int allowance;
  private int[] shares;

  /**
   * A zone of one cell.
   *
   * @param zoned for each attribute, the keys that have zones of their own
   * @param heavy for each attribute, the number of this zone's key or {@link Grid#ORDINARY}
   */
  ZoneDraft(GridDemand demand, List<List<SkewedKey>> zoned, int[] heavy, List<SkewedKey> unzoned) {
    this.heavy = heavy;
    sizes = demand.sizes();
    within = new double[heavy.length][sizes.length];
    boolean[] single = new boolean[heavy.length];
    for (int attribute = 0; attribute < heavy.length; attribute++) {
      single[attribute] = heavy[attribute] != Grid.ORDINARY;
      for (int input = 0; input < sizes.length; input++) {
        if (demand.keys().has(input, attribute)) {
          within[attribute][input] = fraction(zoned.get(attribute), heavy[attribute], input);
          sizes[input] *= within[attribute][input];
        }
      }
    }
    unzoned.stream().filter(key -> !single[key.attribute()]).forEach(strays::add);
    problem = demand.problem(sizes, single);
    allow(1);
  }

  private static double fraction(List<SkewedKey> keys, int number, int input) {
    return number == Grid.ORDINARY
        ? Math.max(0, 1 - keys.stream().mapToDouble(key -> key.fraction(input)).sum())
        : keys.get(number).fraction(input);
  }

  void allow(int cells) {
    allowance = cells;
    shares = problem.wholeShares(cells);
  }

  int allowance() {
    return allowance;
  }

  int cells() {
    return IntStream.of(shares).reduce(1, (a, b) -> a * b);
  }

  double meanLoad() {
    return problem.load(shares);
  }

  /** The load of the cell in which the heaviest stray key of every attribute falls. */
  double fullestLoad() {
    double[] loads = problem.loads(IntStream.of(shares).asDoubleStream().toArray());
    boolean[] counted = new boolean[heavy.length];
    for (SkewedKey key : strays) {
      if (!counted[key.attribute()]) {
        counted[key.attribute()] = true;
        for (int input = 0; input < loads.length; input++) {
          loads[input] *= 1 + shareOfZone(key, input) * (shares[key.attribute()] - 1);
        }
      }
    }
    return Arrays.stream(loads).sum();
  }

  /** A stray weighs more here than in its whole input, from which the zoned keys are gone. */
  private double shareOfZone(SkewedKey stray, int input) {
    double fraction = stray.fraction(input);
    return fraction == 0 ? 0 : Math.min(1, fraction / within[stray.attribute()][input]);
  }

  Grid.Zone toZone() {
    return new Grid.Zone(heavy, shares);
  }
}
