package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;

/** What the rules know of one plan of Hive's, whatever they have made of it so far. */
final class PlanningContext {
  final Plan stock;
  final Settings settings;
  final CostModel costs;
  final Names names;
  final ScanIdentity scans;
  final Correlations correlations;

  PlanningContext(Plan stock, Settings settings, CostModel costs) {
    this.stock = stock;
    this.settings = settings;
    this.costs = costs.of(stock);
    names = new Names(stock);
    scans = new ScanIdentity(stock);
    correlations = new Correlations(stock, scans);
  }

  /** Whether a fusion uses a correlation or a grid. One step does if it shuffles a table twice. */
  boolean isCorrelated(Fusion fusion) {
    Stage first = fusion.stages().get(0);
    return fusion.stages().size() > 1
        || fusion.isGrid()
        || settings.isOn(Settings.TRANSIT)
            && settings.isOn(Settings.INPUT)
            && correlations.transits().stream()
                .anyMatch(transit -> transit.one == first && transit.other == first);
  }

  /** Declines a fusion that is only a shuffle on cells, where those are not wanted. */
  void requireWanted(Fusion fusion) throws Declined {
    if (!isCorrelated(fusion)) {
      Declined.when(
          !stock.engine().runsLoneSteps(),
          "on MapReduce, Braid rewrites only steps that share a key",
          "SET hive.execution.engine=tez;");
      Declined.unlessOn(settings, Settings.CELL_SHUFFLE);
    }
  }

  /** Whether a fusion is one step on several reducers, for which a hot key has a remedy. */
  boolean mayBeSkewed(Fusion fusion) {
    return fusion.steps().size() == 1 && !fusion.isGrid() && watchesSkew(fusion);
  }

  private boolean watchesSkew(Fusion fusion) {
    return settings.isOn(Settings.CELL_SKEW)
        && settings.isOn(Settings.CELL_SHUFFLE)
        && stock.engine().runsLoneSteps()
        && costs.size(fusion).planned > 1;
  }

  /** Whether an input comes from a partial aggregate that pays only because of a hot group. */
  boolean hasHotGroup(StepInput input, Fusion fusion) {
    if (!Operators.isPartialAggregate(input.source()) || !watchesSkew(fusion)) {
      return false;
    }
    GroupByOperator partial = (GroupByOperator) input.source();
    return !partial.getConf().isGroupingSetsPresent()
        && !costs.partialAggregatePays(partial)
        && costs
                    .sampler()
                    .counts(Operators.parent(partial), Descs.keys(partial.getConf()))
                    .topShare()
                * costs.size(fusion).planned
            > Spread.HOT;
  }

  Finding skewFinding(Fusion fusion, String detail) {
    return new Finding(
            Finding.Kind.SKEW,
            names.of(fusion.stages().get(0)),
            fusion.inputs().get(0).keyText(names),
            fusion.stages())
        .withDetails(Collections.singletonList(detail));
  }

  /** The seconds that a fusion saves if it stays as it is; none if it would go back to Hive. */
  double gain(Fusion fusion) {
    try {
      requireWanted(fusion);
    } catch (Declined handedBack) {
      return 0;
    }
    return Math.max(0, costs.judge(fusion).saving());
  }
}
