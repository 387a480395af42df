package io.hivebraid.cost;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Costs a fusion, and the part of Hive's plan that it replaces, under one set of estimates. */
final class FusionCost {
  private final Fusion fusion;
  private final Plan plan;
  private final Estimator estimator;
  private final Costs costs;
  private final StockCost stock;
  private final List<MuxLoad> loads;

  /** Hive's operators that would run in the fused stage. */
  private final Set<Operator<?>> kept = new LinkedHashSet<>();

  /** The operators of other stages that would be dropped or would move here. */
  private final Set<Operator<?>> taken = new LinkedHashSet<>();

  private final double cellWork;

  FusionCost(Fusion fusion, Plan plan, Estimator estimator, Costs costs) {
    this.fusion = fusion;
    this.plan = plan;
    this.estimator = estimator;
    this.costs = costs;
    stock = new StockCost(plan, estimator, costs);
    loads =
        fusion.inputs().stream()
            .map(input -> new MuxLoad(input, estimator))
            .collect(Collectors.toList());
    sortOperators();
    cellWork =
        loads.stream().mapToDouble(load -> costs.cellReceive(load.rows, load.packedWidth)).sum()
            + fusion.steps().stream().mapToDouble(this::work).sum()
            + kept.stream().mapToDouble(stock::work).sum();
  }

  /** The work of the fused stage's reducers. */
  double cellWork() {
    return cellWork;
  }

  /** What the reducers receive, once it is unpacked. */
  double cellBytes() {
    return loads.stream().mapToDouble(load -> load.rows * load.width).sum();
  }

  Bill before() {
    Bill bill = stock.of(fusion.stages());
    for (Operator<?> operator : taken) {
      bill.work += stock.work(operator);
      bill.work += stock.broadcasts(operator, estimator.tasks(plan.stageOf(operator)));
    }
    return bill;
  }

  Bill after(double reducers) {
    Bill bill = new Bill();
    bill.work += costs.stageStart();
    bill.bytes = loads.stream().mapToDouble(MuxLoad::bytes).sum();
    for (MuxLoad load : loads) {
      Feed first = load.input.readers().get(0);
      bill.work += costs.cellSend(load.rows, load.packedWidth);
      bill.work += stock.handOver(first.shuffle(), estimator.output(first.tap(), first.columns()));
    }
    for (Operator<?> operator : kept) {
      bill.work += stock.broadcasts(operator, reducers);
    }
    double rows = loads.stream().mapToDouble(load -> load.rows).sum();
    double fullest = loads.stream().mapToDouble(load -> load.rows * load.topShare).sum();
    bill.addKeyed(cellWork, reducers, fullest / Math.max(1, rows));
    return bill;
  }

  /** The input that sends the most rows to one cell. */
  MuxLoad mostSkewed() {
    return Collections.max(loads, Comparator.comparingDouble(load -> load.rows * load.topShare));
  }

  /** What Hive does to shrink a shuffle at least by half, and the fusion would not. */
  Optional<String> lostReduction() {
    return fusion.shuffledFeeds().stream()
        .filter(feed -> estimator.output(feed.tap()).rows() >= 2 * stockRows(feed))
        .max(Comparator.comparingDouble(feed -> estimator.output(feed.tap()).rows()))
        .map(
            feed ->
                Reasons.lostReduction(
                    shrinker(feed), estimator.output(feed.tap()).rows(), stockRows(feed)));
  }

  private double stockRows(Feed feed) {
    return estimator.shuffled(feed.shuffle()).rows();
  }

  private static String shrinker(Feed feed) {
    Set<Operator<?>> skipped = skipped(feed);
    if (skipped.stream().anyMatch(CommonJoinOperator.class::isInstance)) {
      return "map join";
    }
    return skipped.stream().anyMatch(Operators::isPartialAggregate)
        ? "map-side aggregate"
        : "top-N pushdown";
  }

  private void sortOperators() {
    for (Feed feed : fusion.shuffledFeeds()) {
      taken.addAll(skipped(feed));
    }
    taken.addAll(fusion.postponed());
    for (Stage stage : fusion.stages()) {
      taken.removeAll(stage.operators());
    }
    Set<Operator<?>> cuts =
        fusion.internalFeeds().stream().map(Feed::cut).collect(Collectors.toSet());
    for (FusedStep step : fusion.steps()) {
      kept.addAll(Operators.tree(step.anchor(), operator -> !cuts.contains(operator)));
    }
    fusion.steps().stream()
        .filter(FusedStep::replacesAnchor)
        .forEach(step -> kept.remove(step.anchor()));
  }

  /** The operators from below a feed's tap down to its shuffle's. */
  private static Set<Operator<?>> skipped(Feed feed) {
    Set<Operator<?>> between = new LinkedHashSet<>();
    Shuffle shuffle = feed.shuffle();
    for (Operator<?> at = shuffle.tap();
        at != null && at != feed.tap();
        at = Operators.parent(at)) {
      between.add(at);
    }
    return between;
  }

  private double work(FusedStep step) {
    double input = 0;
    for (Feed feed : step.feeds()) {
      input += estimator.output(feed.tap()).rows() * replication(feed);
    }
    Operator<?> anchor = step.anchor();
    RowsEstimate output =
        step.replacesAnchor() ? estimator.output(anchor) : estimator.input(anchor);
    boolean joins = step.replacesAnchor() && anchor instanceof CommonJoinOperator;
    boolean sorts = step.desc().order() != null;
    return costs.cellJoin(input, joins ? estimator.pairs(anchor) : 0, output.rows())
        + (sorts ? costs.of(Weight.CELL_SORT_ROW, output.rows()) : 0);
  }

  private double replication(Feed feed) {
    return fusion.inputs().stream()
        .filter(input -> input.readers().contains(feed))
        .mapToInt(input -> input.router().replication())
        .findFirst()
        .orElse(1);
  }
}
