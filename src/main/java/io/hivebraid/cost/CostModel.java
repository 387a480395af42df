package io.hivebraid.cost;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.sample.Sampler;
import io.hivebraid.cost.sample.TableSamples;
import io.hivebraid.cost.stats.Catalog;
import io.hivebraid.cost.stats.TableStatistics;
import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Load;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.TopRowsOfScan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * The one cost model of all rewrites, for one plan. Costs are seconds of task time, summed over all
 * tasks. Statistics are read when first needed.
 */
public final class CostModel {
  /** The statement that makes every legal rewrite. */
  public static final String FORCE = "SET hivevar:" + Settings.MODE + "=always;";

  /** The values that a column is taken to have, at worst, if no statistics tell. */
  private static final double FEW_VALUES = 10;

  private final Plan plan;
  private final Settings settings;
  private final Costs costs;
  private final Sizing sizing;
  private final Catalog catalog;
  private final Estimator estimator;
  private final TableSamples samples;
  private final Sampler sampler;
  private final StockCost stock;
  private final Map<Plan, CostModel> models;
  private final Map<Fusion, FusionCost> fusions = new IdentityHashMap<>();

  public CostModel(Plan plan, Settings settings) {
    this(
        plan,
        settings,
        new Catalog(settings.conf()),
        new TableSamples(settings),
        new IdentityHashMap<>());
  }

  private CostModel(
      Plan plan,
      Settings settings,
      Catalog catalog,
      TableSamples samples,
      Map<Plan, CostModel> models) {
    this.samples = samples;
    this.plan = plan;
    this.settings = settings;
    this.catalog = catalog;
    this.models = models;
    costs = new Costs(settings, plan.engine());
    sizing = new Sizing(settings, plan.engine());
    estimator = new Estimator(plan, settings.conf(), catalog);
    sampler = new Sampler(plan, estimator, samples, settings);
    stock = new StockCost(plan, estimator, sampler, costs);
    models.put(plan, this);
  }

  /** The model for any reading of the same query, which reads no statistics twice. */
  public CostModel of(Plan other) {
    return models.containsKey(other)
        ? models.get(other)
        : new CostModel(other, settings, catalog, samples, models);
  }

  /** The estimated rows of the plan's operators and shuffles. */
  public Estimator estimator() {
    return estimator;
  }

  /** The keys that fill the plan's shuffles. */
  public Sampler sampler() {
    return sampler;
  }

  /** Whether anything that was decided may rest on a table's rows. */
  public boolean hasReadRows() {
    return samples.hasRead();
  }

  /** The prices, for a rule that searches among plans of its own. */
  public Costs costs() {
    return costs;
  }

  /** Compares a fusion with the stages that it replaces. Scans are left out of both. */
  public Verdict judge(Fusion fusion) {
    FusionCost cost = cost(fusion);
    int reducers = size(fusion).planned;
    if (reducers > 1) {
      stock.sample(fusion.stages());
    }
    Bill before = cost.before();
    Bill after = cost.after(reducers);
    if (costs.isClearlyCheaper(before.total(), after.total())) {
      return new Verdict(before, after, null, null);
    }
    String reason =
        after.idle > after.work
            ? Reasons.idleReducers(
                cost.mostSkewed(), cost.topShare(cost.mostSkewed()), new Names(plan), reducers)
            : cost.lostReduction().orElse(Reasons.TOO_CLOSE);
    return new Verdict(before, after, reason, remedy());
  }

  /** Compares one scan with several. It must win even if their filters let them skip rows. */
  public Verdict judge(SharedScan scan) {
    ScanCost reading = new ScanCost(scan, estimator, costs, false);
    if (!costs.isClearlyCheaper(reading.before().total(), reading.after().total())) {
      return new Verdict(reading.before(), reading.after(), Reasons.LITTLE_SHARED, FORCE);
    }
    ScanCost skipping = new ScanCost(scan, estimator, costs, true);
    return skipping.after().total() > skipping.before().total()
        ? new Verdict(skipping.before(), skipping.after(), Reasons.LOST_PUSHDOWN, FORCE)
        : new Verdict(reading.before(), reading.after(), null, null);
  }

  /** Compares the tables of some map joins. To be worth a rewrite, the saving has to show. */
  public Verdict judgeProbes(List<Operator<?>> joins) {
    double rows = joins.stream().mapToDouble(join -> estimator.input(join).rows()).sum();
    double small =
        plan.sideEdges().stream()
            .filter(edge -> edge.kind() == SideEdge.Kind.BROADCAST && joins.contains(edge.target()))
            .mapToDouble(edge -> estimator.output(edge.source()).rows())
            .sum();
    return judgeWithinStage(
        costs.of(Weight.PROBE_ROW, rows) + costs.of(Weight.BUILD_ROW, small),
        costs.of(Weight.CELL_ROW, rows) + costs.of(Weight.PROBE_ROW, small));
  }

  /** Hive takes at least a look-up for each row, and far more if its keys keep improving. */
  public Verdict judge(TopRowsOfScan top) {
    double rows =
        (top.filter == null ? estimator.output(top.shuffle.source()) : estimator.input(top.filter))
            .rows();
    double kept = Math.min(rows, (double) top.rows * estimator.tasks(top.shuffle.from()));
    return judgeWithinStage(
        costs.of(Weight.PROBE_ROW, rows),
        costs.of(Weight.CELL_ROW, rows) + costs.of(Weight.PROBE_ROW, kept));
  }

  private Verdict judgeWithinStage(double hive, double braid) {
    Bill before = new Bill();
    Bill after = new Bill();
    before.work = costs.stageStart() + hive;
    after.work = costs.stageStart() + braid;
    boolean pays = costs.isClearlyCheaper(before.total(), after.total());
    return new Verdict(before, after, pays ? null : Reasons.TOO_CLOSE, pays ? null : FORCE);
  }

  /** The verdict on each rewrite of a plan. */
  public List<Verdict> judge(PhysicalPlan rewritten) {
    List<Verdict> verdicts = new ArrayList<>();
    rewritten.fusions().forEach(fusion -> verdicts.add(judge(fusion)));
    rewritten.sharedScans().forEach(scan -> verdicts.add(judge(scan)));
    rewritten.topRows().forEach(top -> verdicts.add(judge(top)));
    verdicts.add(judgeProbes(rewritten.probes()));
    return verdicts;
  }

  /**
   * Declines a fusion that may keep fewer reducers busy than Hive's stages do. The sum of all
   * tasks' time does not show that.
   */
  public void requireParallelism(Fusion fusion) throws Declined {
    int wanted = wantedReducers(fusion);
    if (wanted / 2 > Sizing.mostReducers(fusion, this::stockTasks)
        && fusion.stages().stream().anyMatch(stage -> stockTasks(stage) > size(fusion).planned)) {
      throw new Declined(Reasons.SMALL_FILES, FORCE, null);
    }
    for (Step step : fusion.steps()) {
      double reducers = Math.max(wanted, estimator.tasks(step.stage()));
      for (StepInput input : step.inputs()) {
        boolean isCoarser =
            Arrays.stream(step.partitioning().keys()).distinct().count() < input.keyCount();
        if (isCoarser && isSpreadOnRequest(step)) {
          List<ExprNodeDesc> key = input.columns(input.hashed(step.partitioning()));
          Declined.when(
              reducers * sampler.counts(input.source(), key).topShare() > 1, Reasons.FEW_GROUPS);
        }
        if (isCoarser && reducers > 1) {
          requireManyValues(input, step, reducers, wanted);
        }
      }
    }
  }

  private static boolean isSpreadOnRequest(Step step) {
    return step.operation() instanceof Aggregate
        && ((Aggregate) step.operation()).reducer().isPartial();
  }

  /** A hash deals a few values unevenly even to as few reducers, which the price leaves out. */
  private void requireManyValues(StepInput input, Step step, double reducers, int wanted)
      throws Declined {
    List<ExprNodeDesc> columns = input.columns(input.hashed(step.partitioning()));
    RowsEstimate key = estimator.output(input.source(), columns);
    List<String> known = new ArrayList<>(key.names());
    boolean isGuessed = known.removeIf(name -> key.column(name).isGuessed());
    double values = key.distinct(known);
    if (isGuessed && values < Sizing.CELLS_PER_REDUCER * reducers) {
      throw new Declined(Reasons.UNKNOWN_KEYS, remedy(), null);
    } else if (wanted > 1 && values < Sizing.CELLS_PER_REDUCER * wanted) {
      String text = new Names(plan).of(columns, input.source());
      throw new Declined(Reasons.fewValues(text, values, wanted), FORCE, null);
    }
  }

  /**
   * Whether a partial aggregate before a cell shuffle saves more than it costs. It does where its
   * keys have no statistics, since they may have few values.
   */
  public boolean partialAggregatePays(GroupByOperator partial) {
    RowsEstimate raw = estimator.input(partial);
    RowsEstimate partials = estimator.outputWithGuessesAtMost(partial, FEW_VALUES);
    double perTask = partials.rows() / estimator.tasks(plan.stageOf(partial));
    return costs.muxAggregate(raw.rows(), perTask) + intoAggregate(partials) < intoAggregate(raw);
  }

  private double intoAggregate(RowsEstimate rows) {
    Load load = new Load(rows.rows(), 1, rows.width(), rows.packedWidth());
    return costs.send(load) + costs.receive(load) + costs.aggregate(load.rows, 0);
  }

  /** The memory that Hive planned for the hash tables of the map joins below a stage's root. */
  public double hashTableBytes(Stage stage) {
    Map<Operator<?>, Double> joins = new IdentityHashMap<>();
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.BROADCAST && edge.to() == stage) {
        double planned = ((MapJoinDesc) edge.target().getConf()).getInMemoryDataSize();
        // On MapReduce, Hive goes by the size of the small table's files.
        TableStatistics table = planned > 0 ? null : estimator.table(edge.from().root());
        joins.merge(edge.target(), table == null ? planned : table.fileBytes(), Math::max);
      }
    }
    return joins.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public Parallelism size(Fusion fusion) {
    return sizing.of(fusion, cost(fusion), wantedReducers(fusion), this::stockTasks);
  }

  /** MapReduce decides only when a job starts, so there it is an estimate. */
  private int stockTasks(Stage stage) {
    return (int) Math.ceil(estimator.tasks(stage));
  }

  private int wantedReducers(Fusion fusion) {
    return fusion.isGrid()
        ? ((MultiwayJoin) fusion.steps().get(0).operation()).reducers()
        : reducers(cost(fusion).cellWork(), cost(fusion).bytesHeld());
  }

  /** The reduce tasks for some seconds of work on some shuffled bytes, within Hive's settings. */
  public int reducers(double work, double bytes) {
    return sizing.reducers(work, bytes);
  }

  /** The cells that a grid on some reducers aims for. */
  public int gridCells(int reducers) {
    return sizing.gridCells(reducers);
  }

  /** The cost of the whole plan as Hive made it. */
  public double stockCost() {
    return stock.of(plan.stages()).total();
  }

  public double stockShuffledBytes() {
    return stock.of(plan.stages()).bytes;
  }

  /** The cost of one of Hive's shuffle joins, without the operators that follow it. */
  public double stockJoinCost(Stage join) {
    List<Stage> alone = Collections.singletonList(join);
    if (reducers(0, stock.of(alone).bytes) > 1) {
      stock.sample(alone);
    }
    return stock.of(alone).total()
        - join.operators().stream()
            .skip(1)
            .mapToDouble(next -> stock.work(next) + stock.broadcasts(next, estimator.tasks(join)))
            .sum();
  }

  /** The statement most likely to change a refusal: an ANALYZE if statistics were missing. */
  public String remedy() {
    return catalog.remedy().orElse(FORCE);
  }

  /** What one input of a fusion sends. */
  public double shuffledBytes(MuxInput input) {
    return new MuxLoad(input, estimator).load.bytesSent();
  }

  /** What was assumed so far for missing or stale statistics, each with its ANALYZE statement. */
  public List<String> assumptions() {
    return catalog.assumptions();
  }

  private FusionCost cost(Fusion fusion) {
    return fusions.computeIfAbsent(
        fusion, key -> new FusionCost(key, movedAggregates(key), estimator, stock, costs));
  }

  /** Hive's partial aggregates that the Muxes of a fusion run, or will once it is final. */
  private List<Operator<?>> movedAggregates(Fusion fusion) {
    List<Operator<?>> moved = new ArrayList<>();
    for (MuxInput input : fusion.inputs()) {
      PartialAggregate.of(input, fusion, plan, settings)
          .ifPresent(own -> moved.add(own.operator()));
    }
    return moved;
  }
}
