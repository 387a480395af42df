package io.hivebraid.explain;

import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import java.util.List;

/** What a query's plans scan, shuffle and cost, before or after the rewrites. */
final class PlanTotals {
  int scans;

  /** A shuffle is counted once for each reducer that it feeds, however many inputs that has. */
  int shuffles;

  double bytes;
  double cost;

  void count(PhysicalPlan plan) {
    List<Stage> stages = plan.stock().stages();
    scans +=
        (int)
            stages.stream()
                .filter(stage -> Operators.readsTable(stage.root()))
                .map(plan::keeperOf)
                .distinct()
                .count();
    shuffles +=
        (int)
            stages.stream().filter(stage -> !stage.isScan()).map(plan::vertexOf).distinct().count();
    shuffles += (int) plan.fusions().stream().filter(fusion -> fusion.twoRounds() != null).count();
  }

  /** Adds the estimates for Hive's plan, less what some rewrites save. */
  void estimate(CostModel stock, List<Verdict> rewrites) {
    double saved = rewrites.stream().mapToDouble(Verdict::saving).sum();
    double fewer = rewrites.stream().mapToDouble(Verdict::bytesSaved).sum();
    bytes += Math.max(0, stock.stockShuffledBytes() - fewer);
    cost += Math.max(0, stock.stockCost() - saved);
  }
}
