package io.hivebraid.cost;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.Load;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MultiwayOutput;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.Window;
import io.hivebraid.plan.Operators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Costs a fusion, and the part of Hive's plan that it replaces. */
final class FusionCost {
  private final Fusion fusion;

  private final Estimator estimator;
  private final Costs costs;
  private final StockCost stock;
  private final List<MuxLoad> loads = new ArrayList<>();

  /** Hive's operators that would run in the fused stage. */
  private final Set<Operator<?>> kept = new LinkedHashSet<>();

  /** Hive's partial aggregates that its Muxes run instead. */
  private final List<Operator<?>> moved;

  private final double cellWork;

  FusionCost(
      Fusion fusion, List<Operator<?>> moved, Estimator estimator, StockCost stock, Costs costs) {
    this.moved = moved;
    this.fusion = fusion;

    this.estimator = estimator;
    this.costs = costs;
    this.stock = stock;
    fusion.inputs().forEach(input -> loads.add(new MuxLoad(input, estimator)));
    fusion.steps().forEach(step -> kept.addAll(step.followers()));
    fusion.internalInputs().forEach(input -> kept.removeAll(Operators.tree(input.replaced())));
    cellWork =
        loads.stream().mapToDouble(each -> costs.receive(each.load)).sum()
            + fusion.steps().stream().mapToDouble(this::work).sum()
            + kept.stream().mapToDouble(stock::work).sum();
  }

  /** The work of the fused stage's reducers. */
  double cellWork() {
    return cellWork;
  }

  double bytesHeld() {
    return loads.stream().mapToDouble(each -> each.load.bytesHeld()).sum();
  }

  double bytesSent() {
    return loads.stream().mapToDouble(each -> each.load.bytesSent()).sum();
  }

  Bill before() {
    Bill bill = stock.of(fusion.stages());
    for (StepInput input : fusion.shuffledInputs()) {
      bill.work +=
          Operators.isPartialAggregate(input.replaced()) ? stock.work(input.replaced()) : 0;
    }
    bill.work += moved.stream().mapToDouble(stock::work).sum();
    return bill;
  }

  Bill after(double reducers) {
    Bill bill = new Bill();
    bill.work += costs.stageStart();
    bill.bytes = bytesSent();
    double rows = 0;
    double fullest = 0;
    for (MuxLoad each : loads) {
      Load load = each.load;
      bill.work += costs.send(load);
      bill.work += stock.handOver(each.input.readers().get(0).shuffle(), load.rows, load.width);
      rows += load.rowsSent();
      fullest += reducers > 1 ? load.rowsSent() * topShare(each) : 0;
      if (fusion.twoRounds() != null) {
        double left = fusion.twoRounds().remainder((int) reducers * Sizing.CELLS_PER_REDUCER);
        bill.work +=
            costs.stageStart() / loads.size()
                + left
                    * (costs.send(load)
                        + costs.receive(load)
                        + costs.aggregate(load.rows, load.rows));
      }
    }
    for (Operator<?> partial : moved) {
      bill.work +=
          costs.muxAggregate(estimator.input(partial).rows(), stock.groupsPerTask(partial));
    }
    for (Operator<?> operator : kept) {
      bill.work += stock.broadcasts(operator, reducers);
    }
    bill.addKeyed(cellWork, reducers, fullest / Math.max(1, rows));
    return bill;
  }

  /** The input that sends the most rows to one cell. */
  MuxLoad mostSkewed() {
    return Collections.max(
        loads, Comparator.comparingDouble(each -> each.load.rowsSent() * topShare(each)));
  }

  /** The share of an input's rows that go to the fullest cell. */
  double topShare(MuxLoad load) {
    MuxInput input = load.input;
    StepInput reader = input.readers().get(0);
    if (input.gridJoin() != null) {
      return load.topShare;
    }
    if (input.spread() != null
        && (input.spread().cuts(reader.port()) || input.spread().count() == 0)) {
      return input.spread().count() == 0 ? 1 / load.keys : 0;
    }
    int[] key =
        Arrays.stream(input.routedBy())
            .map(column -> ArrayUtils.indexOf(input.positions(0), column))
            .toArray();
    return Math.max(
        load.topShare, stock.sampledShare(reader.shuffle(), reader.source(), reader.columns(key)));
  }

  /** What Hive does to shrink a shuffle at least by half, and the fusion would not. */
  Optional<String> lostReduction() {
    return fusion.shuffledInputs().stream()
        .filter(input -> rows(input) >= 2 * stockRows(input))
        .max(Comparator.comparingDouble(this::rows))
        .map(
            input ->
                Reasons.lostReduction(
                    Operators.isPartialAggregate(input.replaced())
                        ? "map-side aggregate"
                        : "top-N pushdown",
                    rows(input),
                    stockRows(input)));
  }

  private double rows(StepInput input) {
    return estimator.output(input.source()).rows();
  }

  private double stockRows(StepInput input) {
    return estimator.shuffled(input.shuffle()).rows();
  }

  private double work(Step step) {
    Operation operation = step.operation();
    double input = step.inputs().stream().mapToDouble(this::rows).sum();
    double output =
        operation instanceof Sort ? input : estimator.output(operation.lastReplaced()).rows();
    double sorting = step.ordering().isNone() ? 0 : costs.sort(output);
    if (operation instanceof Window) {
      return costs.sort(input) + costs.aggregate(input * ((Window) operation).functions(), input);
    } else if (operation instanceof MultiwayJoin) {
      MultiwayOutput result = ((MultiwayJoin) operation).result();
      double joined = loads.stream().mapToDouble(each -> each.load.rows).sum();
      return sorting + costs.multiwayJoin(joined, result.matches(), result.probes());
    } else if (operation instanceof Join) {
      double pairs = estimator.pairs(step.stage().root());
      // A semi join stops at a row's first match.
      double most = ((Join) operation).semiSide() == Join.SemiSide.NONE ? Double.MAX_VALUE : input;
      return sorting + costs.join(input, Math.min(most, pairs), Math.min(most, output));
    }
    return sorting + costs.aggregate(input, output);
  }
}
