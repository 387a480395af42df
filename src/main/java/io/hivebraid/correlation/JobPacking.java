package io.hivebraid.correlation;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Fusion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Input correlation on MapReduce, where scans can be shared only within a job. Independent groups
 * that read one table become one fusion. They need no common key: no rows pass between them, so
 * each may choose its cells by its own.
 */
final class JobPacking {
  private final Decisions decisions;
  private final Settings settings;
  private final CostModel costs;
  private final ScanIdentity identity;

  /** The groups of each accepted fusion. */
  private final Map<Fusion, List<Group>> groups;

  JobPacking(
      Decisions decisions,
      Settings settings,
      CostModel costs,
      ScanIdentity identity,
      Map<Fusion, List<Group>> groups) {
    this.decisions = decisions;
    this.settings = settings;
    this.costs = costs;
    this.identity = identity;
    this.groups = groups;
  }

  /** Each fusion in turn takes in all the later ones that it can, lone stages too. */
  void run(List<Grouping.Candidate> loneStages) {
    Map<Fusion, List<Group>> all = new LinkedHashMap<>(groups);
    loneStages.forEach(lone -> all.put(lone.fusion, Collections.singletonList(lone.group)));
    List<Fusion> waiting = new ArrayList<>(all.keySet());
    while (!waiting.isEmpty()) {
      Fusion pack = waiting.remove(0);
      for (Fusion other : new ArrayList<>(waiting)) {
        Fusion both = Fusion.sideBySide(Arrays.asList(pack, other));
        if (isLegal(pack, other, both) && pays(pack, other, both)) {
          all.put(both, Lists.newArrayList(Iterables.concat(all.get(pack), all.get(other))));
          for (Fusion taken : Arrays.asList(pack, other)) {
            decisions.withdraw(taken);
            groups.remove(taken);
          }
          decisions.accept(both);
          groups.put(both, all.get(both));
          waiting.remove(other);
          pack = both;
        }
      }
    }
  }

  private boolean isLegal(Fusion one, Fusion other, Fusion both) {
    return !Collections.disjoint(scans(one, both), scans(other, both))
        && both.shuffledFeeds().stream()
            .noneMatch(feed -> both.stages().contains(feed.shuffle().from()))
        && !decisions.conflict(Collections.singletonList(both)).isPresent();
  }

  /** What a fusion reads of the tables that a job would scan. */
  private Set<Object> scans(Fusion fusion, Fusion job) {
    return fusion.shuffledFeeds().stream()
        .map(feed -> feed.shuffle().from())
        .filter(job::hosts)
        .map(identity::of)
        .collect(Collectors.toSet());
  }

  private boolean pays(Fusion one, Fusion other, Fusion both) {
    if (settings.ignoresCost()) {
      return true;
    }
    Verdict verdict = costs.judge(both);
    return verdict.isClearlyCheaper() && verdict.saving() > saving(one) + saving(other);
  }

  private double saving(Fusion fusion) {
    return groups.containsKey(fusion) ? costs.judge(fusion).saving() : 0;
  }
}
