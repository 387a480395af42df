package io.hivebraid.cost;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.Catalog;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.rewrite.SharedScan;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;

/**
 * The one cost model of all rewrites, for one plan. Costs are seconds of task time, summed over all
 * tasks. Statistics are read when first needed.
 */
public final class CostModel {
  private static final String FORCE = "SET hivevar:" + Settings.MODE + "=always;";

  /** The work that a reducer is given for each byte of Hive's bytes per reducer. */
  private static final double SECONDS_PER_BYTE = 20e-9;

  private static final int CELLS_PER_REDUCER = 4;

  /** The hash tables of a cell of this size stay in the processor's cache. */
  private static final double CELL_BYTES = 1 << 20;

  /** With more, a Mux's buffer would leave the cache, so the reducers split their cells instead. */
  private static final int MOST_SMALL_CELLS = 128;

  /** Enough that tiny tables still test the routing. */
  private static final int LEAST_CELLS_WHEN_FORCED = 16;

  private final Plan plan;
  private final Settings settings;
  private final Costs costs;
  private final Catalog catalog;
  private final Estimator estimator;
  private final Estimator wary;

  public CostModel(Plan plan, Settings settings) {
    this.plan = plan;
    this.settings = settings;
    costs = new Costs(settings, plan.joinsStagesByFiles());
    catalog = new Catalog(settings.conf());
    estimator = new Estimator(plan, settings.conf(), catalog);
    wary = estimator.wary();
  }

  /** The estimated rows of the plan's operators and shuffles. */
  public Estimator estimator() {
    return estimator;
  }

  /** The costs of the single steps, for a pass that searches among plans of its own. */
  public Costs costs() {
    return costs;
  }

  /** Compares a fusion with the stages that it replaces. Scans are left out of both. */
  public Verdict judge(Fusion fusion) {
    FusionCost cost = new FusionCost(fusion, plan, estimator, costs);
    int reducers = reducers(cost.cellWork(), cost.cellBytes());
    Bill before = cost.before();
    Bill after = cost.after(reducers);
    if (!isClearlyCheaper(before, after)) {
      String reason =
          after.idle > after.work
              ? Reasons.idleReducers(cost.mostSkewed(), reducers)
              : cost.lostReduction().orElse(Reasons.TOO_CLOSE);
      return new Verdict(before, after, reason, catalog.remedy().orElse(FORCE));
    }
    if (catalog.hasGuesses()) {
      FusionCost risk = new FusionCost(fusion, plan, wary, costs);
      Bill atWorst = risk.after(reducers(risk.cellWork(), risk.cellBytes()));
      if (atWorst.total() > risk.before().total()) {
        return new Verdict(before, after, Reasons.UNKNOWN_KEYS, catalog.remedy().orElse(FORCE));
      }
    }
    return new Verdict(before, after, null, null);
  }

  /** Compares one scan with several. It must win even if their filters let them skip rows. */
  public Verdict judge(SharedScan scan) {
    ScanCost reading = new ScanCost(scan, estimator, costs, false);
    if (!isClearlyCheaper(reading.before(), reading.after())) {
      return new Verdict(reading.before(), reading.after(), Reasons.LITTLE_SHARED, FORCE);
    }
    ScanCost skipping = new ScanCost(scan, estimator, costs, true);
    return skipping.after().total() > skipping.before().total()
        ? new Verdict(skipping.before(), skipping.after(), Reasons.LOST_PUSHDOWN, FORCE)
        : new Verdict(reading.before(), reading.after(), null, null);
  }

  /**
   * Whether Hive's hash aggregate before a Mux saves more than it costs. It does where its keys
   * have no statistics, since they may have few values.
   */
  public boolean partialAggregatePays(GroupByOperator partial) {
    RowsEstimate raw = wary.input(partial);
    RowsEstimate partials = wary.output(partial);
    double kept = new StockCost(plan, wary, costs).work(partial) + throughCells(partials);
    return kept < throughCells(raw);
  }

  /** The reduce tasks for a fusion. */
  public int reducers(Fusion fusion) {
    FusionCost cost = new FusionCost(fusion, plan, estimator, costs);
    return reducers(cost.cellWork(), cost.cellBytes());
  }

  /** The reduce tasks for some seconds of work on some shuffled bytes, within Hive's settings. */
  public int reducers(double work, double bytes) {
    HiveConf conf = settings.conf();
    int forced = conf.getIntVar(HiveConf.ConfVars.HADOOP_NUM_REDUCERS);
    if (forced > 0) {
      return forced;
    }
    double load = Math.max(bytes, work / SECONDS_PER_BYTE);
    double wanted = Math.ceil(load / conf.getLongVar(HiveConf.ConfVars.BYTES_PER_REDUCER));
    return (int) Math.max(1, Math.min(wanted, conf.getIntVar(HiveConf.ConfVars.MAX_REDUCERS)));
  }

  /** The cells for a fusion: what the user forces, or else a multiple of its reducers. */
  public int cells(Fusion fusion, int reducers) {
    return cells(new FusionCost(fusion, plan, estimator, costs).cellBytes(), reducers);
  }

  int cells(double bytes, int reducers) {
    if (settings.cells() > 0) {
      return settings.cells();
    }
    int least = settings.ignoresCost() ? LEAST_CELLS_WHEN_FORCED : 1;
    int wanted = (int) Math.max(least, Math.min(MOST_SMALL_CELLS, bytes / CELL_BYTES));
    return reducers * Math.max(CELLS_PER_REDUCER, (wanted + reducers - 1) / reducers);
  }

  /** The cost of the whole plan as Hive made it. */
  public double stockCost() {
    return stock().total();
  }

  /** The cost of one of Hive's shuffle joins, without the operators that follow it. */
  public double stockJoinCost(Stage join) {
    StockCost stock = new StockCost(plan, estimator, costs);
    return stock.of(Collections.singletonList(join)).total()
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
  public double shuffledBytes(CellInput input) {
    return new MuxLoad(input, estimator).bytes();
  }

  public double stockShuffledBytes() {
    return stock().bytes;
  }

  /** What was assumed so far for missing or stale statistics, each with its ANALYZE statement. */
  public List<String> assumptions() {
    return catalog.assumptions();
  }

  private Bill stock() {
    return new StockCost(plan, estimator, costs).of(plan.stages());
  }

  private double throughCells(RowsEstimate rows) {
    return costs.throughCells(rows.rows(), rows.packedWidth());
  }

  private boolean isClearlyCheaper(Bill before, Bill after) {
    return after.total() * costs.margin() <= before.total();
  }
}
