package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.Verdict;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Input correlation on MapReduce, where scans can be shared only within a job. Independent fusions
 * that read one table become one. They need no common key: no rows pass between them, so each may
 * choose its cells by its own.
 */
final class PackJobs implements Transform {
  private final PlanningContext context;

  PackJobs(PlanningContext context) {
    this.context = context;
  }

  /** Each fusion in turn takes in all the later ones that it can. */
  @Override
  public PhysicalPlan apply(PhysicalPlan start) {
    if (!start.stock().engine().tiesScansToReducers() || !context.settings.isOn(Settings.INPUT)) {
      return start;
    }
    List<Fusion> waiting = new ArrayList<>(start.only(fusion -> !fusion.isGrid()).fusions());
    waiting.sort(Comparator.comparing(fusion -> !context.isCorrelated(fusion)));
    PhysicalPlan plan = start;
    while (!waiting.isEmpty()) {
      Fusion pack = waiting.remove(0);
      for (Fusion other : new ArrayList<>(waiting)) {
        List<Step> steps = new ArrayList<>(pack.steps());
        steps.addAll(other.steps());
        Fusion both = new Fusion(steps);
        if (mayPack(pack, other, both, plan) && pays(pack, other, both)) {
          plan = plan.with(both);
          waiting.remove(other);
          pack = both;
        }
      }
    }
    return plan;
  }

  private boolean mayPack(Fusion one, Fusion other, Fusion both, PhysicalPlan plan) {
    boolean areIndependent =
        both.internalInputs().size() == one.internalInputs().size() + other.internalInputs().size();
    return areIndependent
        && !Collections.disjoint(scans(one, both), scans(other, both))
        && new Feasibility(context).allows(plan.with(both).only(context::isCorrelated));
  }

  /** What a fusion reads of the tables that a job would scan. */
  private Set<Object> scans(Fusion fusion, Fusion job) {
    return fusion.shuffledInputs().stream()
        .map(input -> input.shuffle().from())
        .filter(job::hosts)
        .map(context.scans::of)
        .collect(Collectors.toSet());
  }

  private boolean pays(Fusion one, Fusion other, Fusion both) {
    if (context.settings.ignoresCost()) {
      return true;
    }
    Verdict verdict = context.costs.judge(both);
    return verdict.isClearlyCheaper() && verdict.saving() > context.gain(one) + context.gain(other);
  }
}
