package io.hivebraid.correlation;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Finding;
import io.hivebraid.rewrite.SharedScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.Table;

/** Input correlation: merges the scans of one table that Hive has left apart. */
final class ScanSharing {
  private final Decisions decisions;
  private final Settings settings;
  private final CostModel costs;
  private final ScanIdentity identity;

  ScanSharing(Decisions decisions, Settings settings, CostModel costs, ScanIdentity identity) {
    this.decisions = decisions;
    this.settings = settings;
    this.costs = costs;
    this.identity = identity;
  }

  void run() {
    Map<String, List<Stage>> byTable = new LinkedHashMap<>();
    for (Stage stage : decisions.plan().stages()) {
      Table table = ScanIdentity.table(stage);
      if (table != null && !table.isDummyTable()) {
        byTable
            .computeIfAbsent(table.getFullyQualifiedName(), name -> new ArrayList<>())
            .add(stage);
      }
    }
    byTable.values().forEach(this::share);
  }

  /** Each scan in turn takes over all the later ones that it can. */
  private void share(List<Stage> scans) {
    List<Stage> waiting = new ArrayList<>(scans);
    Map<Stage, Finding> refused = new LinkedHashMap<>();
    while (!waiting.isEmpty()) {
      List<Stage> shared = new ArrayList<>(Collections.singleton(waiting.remove(0)));
      for (Stage scan : new ArrayList<>(waiting)) {
        Refusal refusal = refusal(shared, scan);
        if (refusal == null) {
          shared.add(scan);
          waiting.remove(scan);
          refused.remove(scan);
        } else {
          List<Stage> pair = Arrays.asList(shared.get(0), scan);
          refused.putIfAbsent(
              scan, refusal.finding(Finding.Kind.INPUT, subject(pair), null).at(pair));
        }
      }
      reportKept(shared);
    }
    refused.values().forEach(decisions::report);
  }

  private void reportKept(List<Stage> shared) {
    Finding finding = Finding.applied(Finding.Kind.INPUT, subject(shared), null).at(shared);
    Stage keeper = shared.get(0);
    if (shared.size() > 1) {
      decisions.accept(new SharedScan(shared));
      decisions.report(finding);
    } else if (keeper.outputs().stream().filter(out -> decisions.isFused(out.to())).count() > 1) {
      decisions.report(finding.detail("Hive already shares this scan"));
    }
  }

  private Refusal refusal(List<Stage> shared, Stage scan) {
    for (Stage stage : Arrays.asList(shared.get(0), scan)) {
      if (identity.obstacle(stage) != null) {
        return new Refusal(identity.obstacle(stage), null);
      }
    }
    if (!identity.of(scan).equals(identity.of(shared.get(0)))) {
      return new Refusal("they read different partitions, versions or virtual columns", null);
    }
    if (scan.vertex().equals(shared.get(0).vertex())
        && decisions.fusions().stream().noneMatch(fusion -> fusion.hosts(scan))) {
      return new Refusal("they are in one job, which stays as it is", null);
    }
    if (!settings.isOn(Settings.INPUT)) {
      return Refusal.turnedOff(Settings.INPUT);
    }
    List<Stage> all = new ArrayList<>(shared);
    all.add(scan);
    Optional<String> conflict = decisions.conflict(new SharedScan(all));
    if (conflict.isPresent()) {
      return new Refusal(conflict.get(), null);
    }
    if (settings.ignoresCost()) {
      return null;
    }
    Verdict verdict = costs.judge(new SharedScan(all));
    // Readers that feed one fusion also save the rows that they would both shuffle.
    boolean pays =
        verdict.isClearlyCheaper()
            || verdict.costAfter() <= verdict.costBefore() && feedOneFusion(shared, scan);
    return pays ? null : Refusal.notCheaper(verdict);
  }

  private boolean feedOneFusion(List<Stage> shared, Stage scan) {
    return decisions.fusions().stream()
        .map(
            fusion ->
                fusion.shuffledFeeds().stream()
                    .map(feed -> feed.shuffle().from())
                    .collect(Collectors.toSet()))
        .anyMatch(sources -> sources.contains(scan) && !Collections.disjoint(sources, shared));
  }

  private static String subject(List<Stage> scans) {
    return Names.table(scans.get(0).root())
        + scans.stream().map(Stage::vertex).distinct().collect(Collectors.joining(", ", " (", ")"));
  }
}
