package io.hivebraid.explain;

import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How many of Hive's shuffles run on cells, and why each of the others does not. */
final class ShuffleTally {
  private final List<Finding> kept = new ArrayList<>();
  private int onCells;

  void add(PhysicalPlan plan) {
    Names names = new Names(plan.stock());
    Set<String> seen = new HashSet<>();
    for (Stage stage : plan.stock().stages()) {
      if (stage.isScan()
          || !stage.vertex().equals(stage.stockVertex())
          || !seen.add(stage.vertex())) {
        continue;
      }
      Declined reason = plan.whyKept(stage);
      if (reason == null) {
        onCells++;
      } else {
        List<Stage> stages = Collections.singletonList(stage);
        kept.add(
            new Finding(Finding.Kind.CELL_SHUFFLE, names.of(stage), null, stages).declined(reason));
      }
    }
  }

  /** The query's own shuffles that stay Hive's, each as a rewrite that was declined. */
  List<FindingText> kept() {
    return kept.stream()
        .filter(each -> !Names.gathersStatistics(each.stages().get(0)))
        .map(each -> new FindingText(each, false))
        .collect(Collectors.toList());
  }

  /** Such as "1 of 2; not Reducer 3, since it is a skew join". Null if there is no shuffle. */
  String text() {
    StringBuilder text = new StringBuilder(onCells + " of " + (onCells + kept.size()));
    for (Finding finding : kept) {
      Declined reason = finding.declined();
      text.append("; not " + finding.stages().get(0) + ", since " + reason.getMessage());
      text.append(reason.remedy() == null ? "" : " [" + reason.remedy() + "]");
    }
    return onCells + kept.size() == 0 ? null : text.toString();
  }
}
