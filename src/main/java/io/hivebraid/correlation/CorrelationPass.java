package io.hivebraid.correlation;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.rewrite.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Uses the three correlations. They are decided together: whether a fusion pays depends on the rows
 * that its readers share, which they can only if their scans become one.
 */
public final class CorrelationPass implements Pass {
  private final Settings settings;
  private final CostModel costs;

  public CorrelationPass(Settings settings, CostModel costs) {
    this.settings = settings;
    this.costs = costs;
  }

  @Override
  public void decide(Decisions decisions) {
    Plan plan = decisions.plan();
    ScanIdentity identity = new ScanIdentity(plan);
    Links links = new Links(plan, identity);
    Assembler assembler =
        new Assembler(
            plan, new StepCompiler(plan, settings.conf(), costs), settings.isOn(Settings.TRANSIT));
    Function<Stage, Object> hopedFor = settings.isOn(Settings.INPUT) ? identity::of : scan -> scan;
    Grouping grouping = new Grouping(decisions, settings, costs, links, assembler, hopedFor);

    Map<Stage, Refusal> refused = new HashMap<>();
    Map<Fusion, List<Group>> accepted = new LinkedHashMap<>();
    for (Grouping.Candidate candidate : grouping.run()) {
      Refusal refusal = refusal(candidate, decisions);
      if (refusal == null) {
        decisions.accept(candidate.fusion);
        accepted.put(candidate.fusion, Collections.singletonList(candidate.group));
      } else {
        candidate.fusion.stages().forEach(stage -> refused.put(stage, refusal));
      }
    }
    if (plan.joinsStagesByFiles() && settings.isOn(Settings.INPUT)) {
      new JobPacking(decisions, settings, costs, identity, accepted).run(grouping.loneStages());
    }
    new ScanSharing(decisions, settings, costs, identity).run();
    accepted.forEach(
        (fusion, groups) -> decisions.replace(fusion, finish(groups, assembler, decisions)));
    new LinkReport(decisions, settings, grouping, refused).report(links);
  }

  private Refusal refusal(Grouping.Candidate candidate, Decisions decisions) {
    boolean oneVertex =
        candidate.fusion.stages().stream().map(Stage::vertex).distinct().count() == 1;
    if (oneVertex && candidate.fusion.stages().size() > 1 && !settings.isOn(Settings.JOB_FLOW)) {
      return Refusal.turnedOff(Settings.JOB_FLOW);
    }
    if (!settings.ignoresCost() && !candidate.verdict.isClearlyCheaper()) {
      return Refusal.notCheaper(candidate.verdict);
    }
    return decisions
        .conflict(Collections.singletonList(candidate.fusion))
        .map(reason -> new Refusal(reason, null))
        .orElse(null);
  }

  /** The fusion as it is with the scans that were really shared. */
  private Fusion finish(List<Group> groups, Assembler assembler, Decisions decisions) {
    try {
      List<Fusion> parts = new ArrayList<>();
      for (Group group : groups) {
        parts.add(assembler.assemble(group, decisions::keeperOf));
      }
      Fusion fusion = Fusion.sideBySide(parts);
      int reducers = costs.reducers(fusion);
      fusion.size(reducers, costs.cells(fusion, reducers));
      return fusion;
    } catch (Unsupported e) {
      throw new IllegalStateException("A group that was assembled once no longer can be", e);
    }
  }
}
