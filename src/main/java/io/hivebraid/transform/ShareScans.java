package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.Verdict;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.SharedScan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.Table;

/** Input correlation: merges the scans of one table that Hive has left apart. */
final class ShareScans implements Transform {
  private final PlanningContext context;

  ShareScans(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    Map<String, List<Stage>> byTable = new LinkedHashMap<>();
    for (Stage stage : plan.stock().stages()) {
      Table table = ScanIdentity.table(stage);
      if (table != null && !table.isDummyTable()) {
        byTable
            .computeIfAbsent(table.getFullyQualifiedName(), name -> new ArrayList<>())
            .add(stage);
      }
    }
    PhysicalPlan result = plan;
    for (List<Stage> scans : byTable.values()) {
      result = share(result, scans);
    }
    return result;
  }

  /** Each scan in turn takes over all the later ones that it can. */
  private PhysicalPlan share(PhysicalPlan start, List<Stage> scans) {
    PhysicalPlan plan = start;
    List<Stage> waiting = new ArrayList<>(scans);
    Map<Stage, Finding> declined = new LinkedHashMap<>();
    while (!waiting.isEmpty()) {
      List<Stage> shared = new ArrayList<>(Collections.singleton(waiting.remove(0)));
      for (Stage scan : new ArrayList<>(waiting)) {
        try {
          plan = withScan(plan, shared, scan);
          shared.add(scan);
          waiting.remove(scan);
          declined.remove(scan);
        } catch (Declined reason) {
          declined.putIfAbsent(scan, finding(Arrays.asList(shared.get(0), scan)).declined(reason));
        }
      }
      if (shared.size() > 1) {
        plan = plan.with(finding(shared));
      } else if (shared.get(0).outputs().stream().filter(out -> isFused(out, start)).count() > 1) {
        List<String> note = Collections.singletonList("Hive already shares this scan");
        plan = plan.with(finding(shared).withDetails(note));
      }
    }
    for (Finding finding : declined.values()) {
      plan = plan.with(finding);
    }
    return plan;
  }

  private boolean isFused(Shuffle shuffle, PhysicalPlan plan) {
    return plan.isFused(shuffle.to()) && context.isCorrelated(plan.fusionOf(shuffle.to()));
  }

  private PhysicalPlan withScan(PhysicalPlan plan, List<Stage> shared, Stage scan) throws Declined {
    Stage keeper = shared.get(0);
    context.scans.requireShareable(keeper);
    context.scans.requireShareable(scan);
    Declined.when(
        !context.scans.of(scan).equals(context.scans.of(keeper)),
        "they read different partitions, versions or virtual columns");
    Declined.when(
        scan.vertex().equals(keeper.vertex())
            && plan.fusions().stream().noneMatch(fusion -> fusion.hosts(scan)),
        "they are in one job, which stays as it is");
    Declined.unlessOn(context.settings, Settings.INPUT);
    List<Stage> all = new ArrayList<>(shared);
    all.add(scan);
    SharedScan larger = new SharedScan(all);
    new Feasibility(context).check(plan.with(larger));
    if (!context.settings.ignoresCost()) {
      Verdict verdict = context.costs.judge(larger);
      // Readers that feed one fusion also save the rows that they would both shuffle.
      if (verdict.saving() < 0 || !feedOneFusion(plan, shared, scan)) {
        verdict.requireCheaper();
      }
    }
    return plan.with(larger);
  }

  private static boolean feedOneFusion(PhysicalPlan plan, List<Stage> shared, Stage scan) {
    return plan.fusions().stream()
        .map(
            fusion ->
                fusion.shuffledInputs().stream()
                    .map(input -> input.shuffle().from())
                    .collect(Collectors.toSet()))
        .anyMatch(sources -> sources.contains(scan) && !Collections.disjoint(sources, shared));
  }

  private static Finding finding(List<Stage> scans) {
    String vertices =
        scans.stream().map(Stage::vertex).distinct().collect(Collectors.joining(", ", " (", ")"));
    return new Finding(
        Finding.Kind.INPUT, Names.table(scans.get(0).root()) + vertices, null, scans);
  }
}
