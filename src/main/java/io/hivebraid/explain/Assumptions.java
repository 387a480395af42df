package io.hivebraid.explain;

import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;

/** Picks the cost model's assumptions on which a decision rests. */
final class Assumptions {
  private Assumptions() {}

  /**
   * A missing statistic of any kind may be why a rewrite was declined. A rewrite that is made rests
   * only on row counts, since a guessed distinct count is never taken in its favour.
   */
  static List<String> deciding(PhysicalPlan plan, CostModel costs) {
    Set<Stage> declined = new HashSet<>();
    Set<Stage> made = new HashSet<>();
    for (Finding finding : plan.findings()) {
      if (finding.declined() == null) {
        made.addAll(finding.stages());
      } else if (isForAnEstimate(finding.declined())) {
        declined.addAll(finding.stages());
      }
    }
    plan.stock().stages().stream()
        .filter(stage -> isForAnEstimate(plan.whyKept(stage)))
        .forEach(declined::add);
    return costs.assumptions().stream()
        .filter(
            note ->
                isAbout(note, declined, plan.stock())
                    || note.contains("no current row count") && isAbout(note, made, plan.stock()))
        .collect(Collectors.toList());
  }

  private static boolean isForAnEstimate(Declined reason) {
    return reason != null && StringUtils.startsWith(reason.remedy(), "ANALYZE");
  }

  /** Whether the note, which starts with its table's name, is about rows that reach the stages. */
  private static boolean isAbout(String note, Set<Stage> stages, Plan plan) {
    Set<Stage> seen = new HashSet<>(stages);
    Deque<Stage> waiting = new ArrayDeque<>(stages);
    while (!waiting.isEmpty()) {
      Stage stage = waiting.pop();
      if (Operators.readsTable(stage.root()) && note.startsWith(tableName(stage) + " ")) {
        return true;
      }
      Stream.concat(
              stage.inputs().stream().map(Shuffle::from),
              plan.sideEdges().stream().filter(edge -> edge.to() == stage).map(SideEdge::from))
          .filter(seen::add)
          .forEach(waiting::push);
    }
    return false;
  }

  private static String tableName(Stage scan) {
    return ((TableScanOperator) scan.root()).getConf().getTableMetadata().getFullyQualifiedName();
  }
}
