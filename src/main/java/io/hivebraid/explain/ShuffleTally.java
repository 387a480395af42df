package io.hivebraid.explain;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How many of Hive's shuffles run on cells, and why each of the others does not. */
final class ShuffleTally {
  private final List<String> kept = new ArrayList<>();
  private int onCells;

  void add(PhysicalPlan plan) {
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
        String remedy = reason.remedy() == null ? "" : " [" + reason.remedy() + "]";
        kept.add("not " + stage.vertex() + ", since " + reason.getMessage() + remedy);
      }
    }
  }

  /** Such as "1 of 2; not Reducer 3, since it has no key". Null if there is no shuffle. */
  String text() {
    List<String> parts = new ArrayList<>(kept);
    parts.add(0, onCells + " of " + (onCells + kept.size()));
    return onCells + kept.size() == 0 ? null : String.join("; ", parts);
  }
}
