package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Plan;
import java.util.Arrays;
import java.util.List;

/** Braid's rules, in order. */
public final class Transforms {
  private Transforms() {}

  /** The plan that Braid would run in place of Hive's. */
  public static PhysicalPlan plan(Plan stock, Settings settings, CostModel costs) {
    PlanningContext context = new PlanningContext(stock, settings, costs);
    // Last, since it runs all the others again on another reading of the plan, and compares.
    return new FuseAcrossBroadcasts(context, Transforms::applyAll).apply(applyAll(context));
  }

  static List<Transform> rules(PlanningContext context) {
    return Arrays.asList(
        // First, since a join that has been fused with an aggregate is lost to its join graph.
        new PlanMultiwayJoins(context),
        // Every other stage that can becomes a fusion of one step.
        new PutShufflesOnCells(context),
        // These change a join's columns, which an order then names.
        new PushFilterIntoJoin(),
        new InnerJoinToSemiJoin(),
        // Before the merges, so that a stage whose order cells cannot give is fused with nothing.
        new EnforceOrder(),
        // The last changes to single steps, so that the merges price them as they will run.
        new LimitRanks(),
        new RunWindowsOnColumns(context),
        new KeepTopRows(context),
        new ShareQuotients(),
        new SpellOutRanges(),
        new DropPartialAggregates(context),
        // Before the merges, which weigh fusing against it.
        new SpreadHotKeys(context),
        // A job-flow correlation saves a whole shuffle, so it has the first choice of keys.
        new MergeJobFlow(context),
        new MergeTransit(context),
        new PackJobs(context),
        // After them, since an aggregate in two rounds is fused with nothing.
        new SplitHotGroups(context),
        // After this no fusion comes or goes, and the later rules only lower a price.
        new KeepHiveWhereCheaper(context),
        // Which scans may become one depends on the vertices that they feed.
        new ShareScans(context),
        new ShareRows(context),
        // These keep the streams that the last rule made.
        new AggregateInMux(context),
        new LimitRanksInMux(context),
        new SendLargestPortLast(context),
        new SizeFusions(context),
        new KeepTopRowsOfScans(context),
        // Last, since it asks whether anything else is rewritten.
        new ProbeBroadcasts(context));
  }

  private static PhysicalPlan applyAll(PlanningContext context) {
    PhysicalPlan plan = new PhysicalPlan(context.stock);
    for (Transform rule : rules(context)) {
      plan = rule.apply(plan);
    }
    return plan;
  }
}
