package io.hivebraid.transform;

import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Finds the transit and job-flow correlations of a plan. */
final class Correlations {
  private final List<Correlation> jobFlows = new ArrayList<>();
  private final List<Correlation> transits = new ArrayList<>();

  Correlations(Plan plan, ScanIdentity identity) {
    Map<Object, List<Shuffle>> byTable = new LinkedHashMap<>();
    Map<Shuffle, List<ExprNodeDesc>> scanKeys = new HashMap<>();
    for (Shuffle shuffle : plan.shuffles()) {
      Stage from = shuffle.from();
      if (!from.isScan()) {
        jobFlows.add(Correlation.jobFlow(shuffle));
      }
      byTable.computeIfAbsent(identity.of(from), table -> new ArrayList<>()).add(shuffle);
      scanKeys.put(
          shuffle,
          Correlation.keys(shuffle).stream()
              .map(key -> Lineage.trace(key, shuffle.source(), from.root()))
              .collect(Collectors.toList()));
    }
    byTable.values().forEach(shuffles -> addTransits(shuffles, scanKeys));
  }

  /** Pairs each shuffle with the first before it with each set of common keys, not to all. */
  private void addTransits(List<Shuffle> shuffles, Map<Shuffle, List<ExprNodeDesc>> scanKeys) {
    for (int i = 1; i < shuffles.size(); i++) {
      Shuffle later = shuffles.get(i);
      Set<Set<Integer>> linkedKeys = new HashSet<>();
      for (Shuffle earlier : shuffles.subList(0, i)) {
        Correlation correlation =
            Correlation.transit(earlier, scanKeys.get(earlier), later, scanKeys.get(later));
        boolean isNear = i - shuffles.indexOf(earlier) == 1 || earlier.to() == later.to();
        if (correlation.exists() && (linkedKeys.add(correlation.sharedKeys()) || isNear)) {
          transits.add(correlation);
        }
      }
    }
  }

  /** One for each shuffle between two reduce stages, also where they have no key in common. */
  List<Correlation> jobFlows() {
    return jobFlows;
  }

  List<Correlation> transits() {
    return transits;
  }
}
