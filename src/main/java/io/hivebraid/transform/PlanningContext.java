package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Fusion;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;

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
