package io.hivebraid.multiway.shares;

import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Lays out the grid whose fullest reducer gets the least.
 *
 * <p>No share of an attribute can spread one key. So a heavy key gets zones in which its attribute
 * has share 1 and the cells go to the other dimensions. That copies the inputs without the
 * attribute once more, so keys get zones only as far as it pays, the heaviest first.
 */
public final class GridPlanner {
  /** More zones must take the fullest reducer's load below this part of what it was. */
  private static final double CLEAR_GAIN = 0.9;

  private static final int MOST_ZONES = 32;

  /** Each zone is a search for shares, whose time grows quickly with the attributes. */
  private static final int ZONES_TIMES_ATTRIBUTES_SQUARED = 256;

  private final GridDemand demand;
  private final int cells;
  private final int mostCells;
  private Grid best;
  private double bestLoad = Double.MAX_VALUE;

  private GridPlanner(GridDemand demand, int cells, int mostCells) {
    this.demand = demand;
    this.cells = cells;
    this.mostCells = mostCells;
  }

  /**
   * Plans a grid.
   *
   * @param cells the number of equal parts wanted
   * @param mostCells the cells that there may be, counting the small ones of light zones
   */
  public static Grid plan(GridDemand demand, List<SkewedKey> heavyKeys, int cells, int mostCells) {
    double[] sizes = demand.sizes();
    List<SkewedKey> heaviestFirst = new ArrayList<>(heavyKeys);
    heaviestFirst.sort(Comparator.comparingDouble(key -> -key.weight(sizes)));
    GridPlanner planner = new GridPlanner(demand, cells, mostCells);
    int count = 0;
    while (count <= heaviestFirst.size() && planner.tryZonesFor(heaviestFirst, count)) {
      count++;
    }
    return planner.best;
  }

  /** Tries zones for the first keys, and says whether zones for more of them may help. */
  private boolean tryZonesFor(List<SkewedKey> keys, int count) {
    int attributes = demand.keys().attributes();
    List<List<SkewedKey>> zoned = new ArrayList<>();
    for (int attribute = 0; attribute < attributes; attribute++) {
      zoned.add(new ArrayList<>());
    }
    keys.subList(0, count).forEach(key -> zoned.get(key.attribute()).add(key));
    List<int[]> combinations = combinations(zoned);
    int affordable = Math.max(2, ZONES_TIMES_ATTRIBUTES_SQUARED / (attributes * attributes));
    if (combinations.size() > Math.min(Math.min(MOST_ZONES, affordable), mostCells)) {
      return false;
    }
    List<ZoneDraft> zones = new ArrayList<>();
    for (int[] heavy : combinations) {
      zones.add(new ZoneDraft(demand, zoned, heavy, keys.subList(count, keys.size())));
    }
    if (count == 0) {
      ZoneDraft whole = zones.get(0);
      whole.allow(cells);
      keepIfBelow(Double.MAX_VALUE, zoned, zones);
      return whole.meanLoad() < whole.fullestLoad() * CLEAR_GAIN;
    }
    double bar = bestLoad * CLEAR_GAIN;
    do {
      keepIfBelow(Math.min(bar, bestLoad), zoned, zones);
    } while (growFullest(zones));
    return true;
  }

  private static List<int[]> combinations(List<List<SkewedKey>> zoned) {
    int[] ordinary = new int[zoned.size()];
    Arrays.fill(ordinary, Grid.ORDINARY);
    List<int[]> all = new ArrayList<>();
    all.add(ordinary);
    for (int attribute = 0; attribute < zoned.size(); attribute++) {
      for (int[] earlier : new ArrayList<>(all)) {
        for (int number = 0; number < zoned.get(attribute).size(); number++) {
          int[] heavy = earlier.clone();
          heavy[attribute] = number;
          all.add(heavy);
        }
      }
    }
    return all;
  }

  /** Gives more cells to the zone with the fullest ones, and says whether the grid still fits. */
  private boolean growFullest(List<ZoneDraft> zones) {
    ZoneDraft fullest =
        zones.stream()
            .filter(zone -> zone.allowance() < cells)
            .max(Comparator.comparingDouble(ZoneDraft::meanLoad))
            .orElse(null);
    if (fullest == null) {
      return false;
    }
    fullest.allow(Math.min(cells, fullest.allowance() + Math.max(1, fullest.allowance() / 3)));
    return zones.stream().mapToInt(ZoneDraft::cells).sum() <= mostCells;
  }

  /** Reducers take cells in turn, so zones go in order of load: the light ones then top up. */
  private void keepIfBelow(double bar, List<List<SkewedKey>> zoned, List<ZoneDraft> zones) {
    zones.sort(Comparator.comparingDouble(zone -> -zone.meanLoad()));
    double[] reducers = new double[cells];
    double excess = 0;
    int next = 0;
    for (ZoneDraft zone : zones) {
      double load = zone.meanLoad();
      for (int left = zone.cells(); left > 0; left--) {
        reducers[next++ % cells] += load;
      }
      excess = Math.max(excess, zone.fullestLoad() - load);
    }
    double fullest = Arrays.stream(reducers).max().getAsDouble() + excess;
    if (best == null || fullest < bar) {
      long[][] values = new long[zoned.size()][];
      Arrays.setAll(values, a -> zoned.get(a).stream().mapToLong(SkewedKey::value).toArray());
      bestLoad = fullest;
      best =
          new Grid(
              demand.keys(),
              values,
              zones.stream().map(ZoneDraft::toZone).collect(Collectors.toList()));
    }
  }
}
