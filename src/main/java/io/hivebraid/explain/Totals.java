package io.hivebraid.explain;

import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.rewrite.SharedScan;
import java.util.function.Function;

/** What a query's plans scan, shuffle and cost, before or after the rewrites. */
final class Totals {
  int scans;
  int shuffles;
  double bytes;
  double cost;

  /** Adds a plan as the decisions leave it. Estimates cost calls to the metastore. */
  void add(Decisions decisions, CostModel costs, boolean estimates) {
    count(decisions.plan(), decisions::vertexOf, decisions::keeperOf);
    if (!estimates) {
      return;
    }
    bytes += costs.stockShuffledBytes();
    cost += costs.stockCost();
    for (Fusion fusion : decisions.fusions()) {
      Verdict verdict = costs.judge(fusion);
      save(verdict, fusion.saving().orElse(verdict.saving()));
    }
    for (SharedScan scan : decisions.sharedScans()) {
      Verdict verdict = costs.judge(scan);
      save(verdict, verdict.saving());
    }
  }

  /** A shuffle is counted once for each reducer that it feeds, however many inputs that has. */
  private void count(Plan plan, Function<Stage, String> vertex, Function<Stage, Stage> scan) {
    scans +=
        (int)
            plan.stages().stream()
                .filter(stage -> Operators.readsTable(stage.root()))
                .map(scan)
                .distinct()
                .count();
    shuffles +=
        (int)
            plan.stages().stream().filter(stage -> !stage.isScan()).map(vertex).distinct().count();
  }

  private void save(Verdict verdict, double seconds) {
    bytes = Math.max(0, bytes - verdict.bytesBefore() + verdict.bytesAfter());
    cost = Math.max(0, cost - seconds);
  }
}
