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
import io.hivebraid.multiway.shares.SkewedKey;
import io.hivebraid.physical.Load;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.multiway.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prices the joins of one graph with the cost model, in seconds of task time. */
final class GraphPrices implements Prices {

  /** Heavy keys add small cells, which top up the reducers. */
  private static final int MOST_CELLS_PER_SHARE = 4;

  private final JoinGraph graph;
  private final Settings settings;
  private final CostModel model;
  private final Costs costs;
  private final Sizes sizes;
  private final Map<Long, JoinTree> stock = new HashMap<>();

  GraphPrices(JoinGraph graph, Settings settings, CostModel model) {
    this.graph = graph;
    this.settings = settings;
    this.model = model;
    costs = model.costs();
    sizes = new Sizes(graph, model.estimator());
    for (int i = 0; i < graph.relations().size(); i++) {
      stock.put(1L << i, JoinTree.leaf(1L << i));
    }
    for (Stage join : graph.joins()) {
      List<JoinTree> parts =
          graph.ports(join).stream().map(stock::get).collect(Collectors.toList());
      stock.put(graph.under(join), JoinTree.stock(parts, model.stockJoinCost(join)));
    }
  }

  Sizes sizes() {
    return sizes;
  }

  JoinTree stockPlan() {
    return stock.get(graph.all());
  }

  /** The rows that Hive's plan shuffles. */
  double stockShipped() {
    return stock.keySet().stream().filter(set -> set != graph.all()).mapToDouble(this::rows).sum();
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
    return costs.stageStart() + costs.multiwayJoin(0, rows(relations), 0);
  }

  @Override
  public double leastToShip(long relations) {
    return ship(relations, 1);
  }

  /** Bringing a part into a join, to some cells for each row. */
  private double ship(long relations, double copies) {
    Load load = load(relations, copies);
    boolean scanned =
        Long.bitCount(relations) == 1
            && graph.relations().get(Long.numberOfTrailingZeros(relations)).shuffles().stream()
                .allMatch(shuffle -> shuffle.from().isScan());
    return costs.send(load)
        + costs.receive(load)
        + costs.multiwayJoin(load.rows, 0, 0)
        + (scanned ? 0 : costs.intermediate(rows(relations), sizes.width(relations)));
  }

  /** With real shares and no heavy keys, which is quick enough for the search. */
  @Override
  public double group(long[] parts) {
    JoinGroup group = new JoinGroup(graph, parts);
    // Joins on one key in Hive's own order are the correlation pass's to fuse.
    if (group.hasCommonKey()
        && stock.containsKey(group.relations())
        && Arrays.stream(parts).allMatch(stock::containsKey)) {
      return Double.POSITIVE_INFINITY;
    }
    ShareProblem problem = demand(group).problem();
    return cost(group, copies(problem, group, model.gridCells(reducers(group, problem))));
  }

  /** The grid that the group would really run on. */
  Layout layOut(JoinGroup group) {
    GridDemand demand = demand(group);
    int reducers = reducers(group, demand.problem());
    int cells = model.gridCells(reducers);
    List<SkewedKey> heavy = new HeavyKeys(group, graph, sizes, model.sampler()).find(cells);
    Grid grid =
        GridPlanner.plan(
            demand, heavy, cells, settings.cells() > 0 ? cells : cells * MOST_CELLS_PER_SHARE);
    double[] copies = new double[group.size()];
    Arrays.setAll(copies, part -> meanCopies(grid, heavy, part));
    return new Layout(
        group,
        grid,
        reducers,
        loads(group, copies),
        sizes.matches(group.parts()),
        probes(group),
        cost(group, copies));
  }

  /** The cells that a part's average row goes to: one with a heavy key has zones of its own. */
  private static double meanCopies(Grid grid, List<SkewedKey> heavy, int part) {
    Map<List<Long>, Double> shareOf = new HashMap<>();
    heavy.forEach(
        key -> shareOf.put(Arrays.asList((long) key.attribute(), key.value()), key.fraction(part)));
    double copies = 0;
    for (Grid.Zone zone : grid.zones()) {
      double inZone = 1;
      for (int key = 0; key < grid.keys().attributes(); key++) {
        if (grid.keys().has(part, key)) {
          long attribute = key;
          double[] shares =
              Arrays.stream(grid.heavyKeys(key))
                  .mapToDouble(name -> shareOf.get(Arrays.asList(attribute, name)))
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

  private double cost(JoinGroup group, double[] copies) {
    double cost =
        costs.stageStart() + costs.multiwayJoin(0, sizes.matches(group.parts()), probes(group));
    for (int i = 0; i < copies.length; i++) {
      cost += ship(group.part(i), copies[i]);
    }
    return cost;
  }

  private Load load(long part, double copies) {
    return new Load(rows(part), copies, sizes.width(part), sizes.packedWidth(part));
  }

  private List<Load> loads(JoinGroup group, double[] copies) {
    return IntStream.range(0, copies.length)
        .mapToObj(i -> load(group.part(i), copies[i]))
        .collect(Collectors.toList());
  }

  /** Round a cycle, the join also probes for the combinations that a later part rules out. */
  private double probes(JoinGroup group) {
    List<Integer> core = group.cyclicCore();
    double probes = 0;
    long joined = 0;
    for (int i = 0; i < core.size() - 1; i++) {
      joined |= group.part(core.get(i));
      probes = Math.max(probes, rows(joined));
    }
    return probes;
  }

  /** Replication adds work, which calls for more reducers, which add replication: ask twice. */
  private int reducers(JoinGroup group, ShareProblem problem) {
    int reducers = reducers(group, copies(problem, group, 1));
    return reducers(group, copies(problem, group, model.gridCells(reducers)));
  }

  private int reducers(JoinGroup group, double[] copies) {
    double bytes = loads(group, copies).stream().mapToDouble(Load::bytesHeld).sum();
    return model.reducers(cost(group, copies) - costs.stageStart(), bytes);
  }

  private double[] copies(ShareProblem problem, JoinGroup group, int cells) {
    double[] shares = problem.realShares(cells);
    double used = Arrays.stream(shares).reduce(1, (a, b) -> a * b);
    double[] copies = problem.loads(shares);
    Arrays.setAll(copies, i -> Math.max(1, copies[i] * used / size(group.part(i))));
    return copies;
  }

  /** The cost of a copy, kept above zero in case the weights are not. */
  private double size(long part) {
    return Math.max(ship(part, 2) - ship(part, 1), rows(part) * 1e-12);
  }

  private GridDemand demand(JoinGroup group) {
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
