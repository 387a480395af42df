package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.Verdict;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Merges two fusions along a correlation, and chooses the key that their cells are hashed on.
 *
 * <p>Rows that enter a step from outside are hashed on some of its keys, which brings together all
 * that the step needs. Rows that go from one step to another are not hashed again. That is right
 * only if they are already in the cell that hashing would choose, so a hashed value is kept only if
 * every such flow carries it.
 */
final class Merger {
  private static final String SPREAD = "a hot key is spread, so its rows are in several cells";

  private final PlanningContext context;

  Merger(PlanningContext context) {
    this.context = context;
  }

  /** Merges along each correlation in turn, until no merge is both legal and worthwhile. */
  PhysicalPlan mergeAll(PhysicalPlan start, List<Correlation> correlations) {
    PhysicalPlan plan = start;
    Map<Correlation, Declined> reasons = new HashMap<>();
    Map<Correlation, List<Fusion>> tried = new HashMap<>();
    for (PhysicalPlan before = null; before != plan; ) {
      before = plan;
      for (Correlation each : correlations) {
        List<Fusion> pair = Arrays.asList(plan.fusionOf(each.one), plan.fusionOf(each.other));
        try {
          if (each.exists() && !isUsed(each, plan) && !pair.equals(tried.put(each, pair))) {
            plan = tryMerge(plan, each);
          }
        } catch (Declined reason) {
          reasons.put(each, reason);
        }
      }
    }
    for (Correlation each : correlations) {
      plan = report(plan, each, isUsed(each, plan) ? null : reasons.get(each));
    }
    return plan;
  }

  /** Whether one fusion has both stages. */
  static boolean isUsed(Correlation correlation, PhysicalPlan plan) {
    Fusion fusion = plan.fusionOf(correlation.one);
    return fusion != null && fusion == plan.fusionOf(correlation.other);
  }

  /** Tells the user what became of a correlation, unless it lies within a multiway join. */
  PhysicalPlan report(PhysicalPlan plan, Correlation correlation, Declined reason) {
    if (isUsed(correlation, plan) && plan.fusionOf(correlation.one).isGrid()) {
      return plan;
    }
    try {
      correlation.requireUsable(context.settings);
    } catch (Declined unusable) {
      // Without a step nothing is known of the sender's keys, but the user may expect a rewrite.
      return correlation.exists() || correlation.mightExist()
          ? plan.with(
              correlation.finding(context.names).declined(reason == null ? unusable : reason))
          : plan;
    }
    return correlation.exists()
        ? plan.with(correlation.finding(context.names).declined(reason))
        : plan;
  }

  private PhysicalPlan tryMerge(PhysicalPlan plan, Correlation correlation) throws Declined {
    Fusion both = merge(plan, correlation);
    // In always mode no price decides, and a key that is known to be hot stays spread.
    Declined.when(
        context.settings.ignoresCost()
            && plan.findings().stream()
                .anyMatch(
                    finding ->
                        finding.kind() == Finding.Kind.SKEW
                            && finding.declined() == null
                            && both.stages().containsAll(finding.stages())),
        SPREAD);
    PhysicalPlan merged =
        plan.with(both)
            .declining(
                Finding.Kind.SKEW, both.stages(), new Declined("fusing the step saves more"));
    // A fusion of one step may yet go back to Hive, so nothing may rely on it.
    new Feasibility(context).check(merged.only(context::isCorrelated));
    // What fusing across a broadcast saves shows only in the price of the whole plan.
    if (!context.settings.ignoresCost() && !correlation.shuffle.isBroadcast()) {
      requireGain(both, plan.fusionOf(correlation.one), plan.fusionOf(correlation.other));
    }
    return merged;
  }

  /** Two steps that do not pay yet may be merged, since a third may make them. */
  private void requireGain(Fusion both, Fusion one, Fusion other) throws Declined {
    Verdict verdict = context.costs.judge(both);
    boolean losesAGain =
        !verdict.isClearlyCheaper()
            && Stream.of(one, other)
                .anyMatch(
                    part -> context.gain(part) > 0 && context.costs.judge(part).isClearlyCheaper());
    if (losesAGain || verdict.saving() <= context.gain(one) + context.gain(other)) {
      if (Stream.of(one, other)
          .anyMatch(part -> part.steps().get(0).partitioning().spread() != null)) {
        throw verdict.declined(SPREAD, null);
      }
      verdict.requireCheaper();
      throw verdict.declined("the steps are cheaper apart than together", CostModel.FORCE);
    }
  }

  /** The fusion of a correlation's two stages, with all that each is fused with. */
  Fusion merge(PhysicalPlan plan, Correlation correlation) throws Declined {
    Fusion one = fusion(plan, correlation.one);
    Fusion other = fusion(plan, correlation.other);
    correlation.requireUsable(context.settings);
    Partitioning mine = one.stepOf(correlation.one).partitioning();
    Partitioning theirs = other.stepOf(correlation.other).partitioning();
    List<int[]> common = new ArrayList<>();
    for (int i = 0; i < mine.width(); i++) {
      for (int j = 0; j < theirs.width(); j++) {
        if (correlation.carries(mine.on(i)).satisfies(theirs.on(j))) {
          common.add(new int[] {i, j});
        }
      }
    }
    Declined.when(common.isEmpty(), "the steps that they are fused with do not share this key");
    for (Correlation flow : context.correlations.jobFlows()) {
      if (connects(flow, one, other) || connects(flow, other, one)) {
        Declined.unlessOn(context.settings, Settings.JOB_FLOW);
        common.removeIf(
            pair ->
                !flow.carries(part(flow.one, one, other, pair))
                    .satisfies(part(flow.other, one, other, pair)));
      }
    }
    Declined.when(common.isEmpty(), "one of them also feeds the other on a different key");
    List<Step> steps = new ArrayList<>(coarsened(one, common, 0));
    steps.addAll(coarsened(other, common, 1));
    Fusion both = new DropPartialAggregates(context).apply(new Fusion(steps));
    if (!context.settings.ignoresCost()) {
      context.costs.requireParallelism(both);
    }
    return both;
  }

  private static Fusion fusion(PhysicalPlan plan, Stage stage) throws Declined {
    Fusion fusion = plan.fusionOf(stage);
    if (fusion == null) {
      throw plan.whyKept(stage).at(stage);
    } else if (fusion.isGrid()) {
      throw new Declined("it is part of a multiway join").at(stage);
    }
    return fusion;
  }

  private static boolean connects(Correlation flow, Fusion from, Fusion to) {
    return from.stages().contains(flow.one) && to.stages().contains(flow.other);
  }

  /** A stage's partitioning on one hashed value, given by its position in each fusion. */
  private static Partitioning part(Stage stage, Fusion one, Fusion other, int[] positions) {
    return one.stages().contains(stage)
        ? one.stepOf(stage).partitioning().on(positions[0])
        : other.stepOf(stage).partitioning().on(positions[1]);
  }

  private static List<Step> coarsened(Fusion fusion, List<int[]> common, int side) {
    int[] positions = common.stream().mapToInt(pair -> pair[side]).toArray();
    return fusion.withSteps(step -> step.with(step.partitioning().on(positions))).steps();
  }
}
