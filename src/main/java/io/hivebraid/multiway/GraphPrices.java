package io.hivebraid.multiway;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Costs;
import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.search.JoinTree;
import io.hivebraid.multiway.search.Prices;
import io.hivebraid.multiway.shares.GridDemand;
import io.hivebraid.multiway.shares.GridPlanner;
import io.hivebraid.multiway.shares.ShareProblem;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prices the joins of one graph with the cost model, in seconds of task time. */
final class GraphPrices implements Prices {
  /** Enough that tiny tables still test the routing. */
  private static final int LEAST_CELLS_WHEN_FORCED = 16;

  /** Heavy keys add small cells, which top up the reducers. */
  private static final int MOST_CELLS_PER_SHARE = 4;

  /** Looking for a key in an intersection, against producing a pair of rows. */
  private static final double PAIRS_PER_PROBE = 0.1;

  private final JoinGraph graph;
  private final Settings settings;
  private final CostModel model;
  private final Costs costs;
  private final Sizes sizes;
  private final Map<Long, JoinTree> hives = new HashMap<>();

  GraphPrices(JoinGraph graph, Settings settings, CostModel model) {
    this.graph = graph;
    this.settings = settings;
    this.model = model;
    costs = model.costs();
    sizes = new Sizes(graph, model.estimator());
    for (int i = 0; i < graph.relations().size(); i++) {
      hives.put(1L << i, JoinTree.leaf(1L << i));
    }
    for (Stage join : graph.joins()) {
      List<JoinTree> parts =
          graph.ports(join).stream().map(hives::get).collect(Collectors.toList());
      hives.put(graph.under(join), JoinTree.hives(parts, model.stockJoinCost(join)));
    }
  }

  Sizes sizes() {
    return sizes;
  }

  JoinTree hivesPlan() {
    return hives.get(graph.all());
  }

  /** The rows that Hive's plan shuffles. */
  double hivesShipped() {
    return hives.keySet().stream().filter(set -> set != graph.all()).mapToDouble(this::rows).sum();
  }

  @Override
  public long neighbors(long relations) {
    return graph.neighbors(relations);
  }

  @Override
  public double rows(long relations) {
    return sizes.rows(relations);
  }

  @Override
  public double leastToJoin(long relations) {
    return costs.stageStart() + costs.cellJoin(0, rows(relations), rows(relations));
  }

  @Override
  public double leastToShip(long relations) {
    boolean scanned =
        Long.bitCount(relations) == 1
            && graph.relations().get(Long.numberOfTrailingZeros(relations)).shuffles().stream()
                .allMatch(shuffle -> shuffle.from().isScan());
    return shipOnce(relations)
        + (scanned ? 0 : costs.intermediate(rows(relations), sizes.width(relations)));
  }

  /** With real shares and no heavy keys, which is quick enough for the search. */
  @Override
  public double group(long[] parts) {
    Group group = new Group(graph, parts);
    // Joins on one key in Hive's own order are the correlation pass's to fuse.
    if (group.hasCommonKey()
        && hives.containsKey(group.relations())
        && Arrays.stream(parts).allMatch(hives::containsKey)) {
      return Double.POSITIVE_INFINITY;
    }
    ShareProblem problem = demand(group).problem();
    return cost(group, copies(problem, group, cells(reducers(group, problem))));
  }

  /** The grid that the group would really run on. */
  Layout layOut(Group group) {
    GridDemand demand = demand(group);
    int reducers = reducers(group, demand.problem());
    int cells = cells(reducers);
    Grid grid =
        GridPlanner.plan(
            demand,
            HeavyKeys.of(group, graph, sizes, cells),
            cells,
            settings.cells() > 0 ? cells : cells * MOST_CELLS_PER_SHARE);
    double[] copies = new double[group.size()];
    Arrays.setAll(copies, part -> meanCopies(group, grid, part));
    double shipped =
        IntStream.range(0, copies.length).mapToDouble(i -> copies[i] * rows(group.part(i))).sum();
    double[] bytes = bytes(group, copies, sizes::packedWidth);
    return new Layout(group, grid, reducers, shipped, bytes, cost(group, copies));
  }

  /** The cells that a part's average row goes to: one with a heavy key has zones of its own. */
  private double meanCopies(Group group, Grid grid, int part) {
    double copies = 0;
    for (Grid.Zone zone : grid.zones()) {
      double inZone = 1;
      for (int key = 0; key < group.keys().size(); key++) {
        if (grid.keys().has(part, key)) {
          Attribute attribute = group.keys().get(key).get(0);
          double[] shares =
              Arrays.stream(grid.heavyKeys(key))
                  .mapToDouble(sizes.key(group.part(part), attribute)::shareOf)
                  .toArray();
          inZone *=
              zone.heavy(key) == Grid.ORDINARY
                  ? Math.max(0, 1 - Arrays.stream(shares).sum())
                  : shares[zone.heavy(key)];
        }
      }
      copies += inZone * grid.copies(part, zone);
    }
    return copies;
  }

  private double cost(Group group, double[] copies) {
    double cost = costs.stageStart() + joining(group);
    for (int i = 0; i < copies.length; i++) {
      cost += leastToShip(group.part(i)) + (copies[i] - 1) * copy(group.part(i));
    }
    return cost;
  }

  private double shipOnce(long part) {
    return costs.throughCells(rows(part), sizes.packedWidth(part));
  }

  private double copy(long part) {
    return costs.cellCopy(rows(part), sizes.packedWidth(part));
  }

  /** Round a cycle, the join also probes for the combinations that a later part rules out. */
  private double joining(Group group) {
    List<Integer> core = group.cyclicCore();
    double probes = 0;
    long joined = 0;
    for (int i = 0; i < core.size() - 1; i++) {
      joined |= group.part(core.get(i));
      probes = Math.max(probes, rows(joined));
    }
    double matches = sizes.matches(group.parts());
    return costs.cellJoin(0, matches + probes * PAIRS_PER_PROBE, matches);
  }

  /** Replication adds work, which calls for more reducers, which add replication: ask twice. */
  private int reducers(Group group, ShareProblem problem) {
    int reducers = reducers(group, copies(problem, group, 1));
    return reducers(group, copies(problem, group, cells(reducers)));
  }

  private int reducers(Group group, double[] copies) {
    double bytes = Arrays.stream(bytes(group, copies, sizes::width)).sum();
    return model.reducers(cost(group, copies) - costs.stageStart(), bytes);
  }

  private double[] bytes(Group group, double[] copies, LongToDoubleFunction width) {
    double[] bytes = new double[copies.length];
    Arrays.setAll(bytes, i -> copies[i] * rows(group.part(i)) * width.applyAsDouble(group.part(i)));
    return bytes;
  }

  /** Replication grows with the cells, so each reducer gets one and cuts it up if it must. */
  private int cells(int reducers) {
    if (settings.cells() > 0) {
      return settings.cells();
    }
    return settings.ignoresCost() ? Math.max(reducers, LEAST_CELLS_WHEN_FORCED) : reducers;
  }

  private double[] copies(ShareProblem problem, Group group, int cells) {
    double[] shares = problem.realShares(cells);
    double used = Arrays.stream(shares).reduce(1, (a, b) -> a * b);
    double[] copies = problem.loads(shares);
    Arrays.setAll(copies, i -> Math.max(1, copies[i] * used / size(group.part(i))));
    return copies;
  }

  /** The cost of a copy, kept above zero in case the weights are not. */
  private double size(long part) {
    return Math.max(copy(part), rows(part) * 1e-12);
  }

  private GridDemand demand(Group group) {
    int keys = group.keys().size();
    double[] distinct = new double[keys + group.size()];
    for (int key = 0; key < keys; key++) {
      distinct[key] = Double.MAX_VALUE;
      for (int part : group.partsWith(key)) {
        double values = 1;
        for (Attribute attribute : group.keys().get(key)) {
          values *= sizes.key(group.part(part), attribute).distinct();
        }
        distinct[key] = Math.min(distinct[key], values);
      }
    }
    List<List<String>> columns = new ArrayList<>();
    for (int part = 0; part < group.size(); part++) {
      columns.add(sizes.columnsAfter(group.part(part)));
      double values =
          columns.get(part).stream()
              .filter(graph::mayRouteBy)
              .mapToDouble(column -> sizes.stored(column).distinct())
              .reduce(1, (a, b) -> a * b);
      distinct[keys + part] = Math.min(values, rows(group.part(part)));
    }
    return new GridDemand(
        group.joinKeys(columns),
        Arrays.stream(group.parts()).mapToDouble(this::size).toArray(),
        distinct);
  }
}
