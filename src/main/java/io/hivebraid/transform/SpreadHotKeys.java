package io.hivebraid.transform;

import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Determinism;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Stage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;

/** Gives the hot keys of a join several cells, and those of an aggregate that a later one ends. */
final class SpreadHotKeys implements Transform {
  private final PlanningContext context;
  private final Determinism determinism;

  SpreadHotKeys(PlanningContext context) {
    this.context = context;
    determinism = new Determinism(context.stock);
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    PhysicalPlan result = plan;
    for (Fusion fusion : plan.fusions()) {
      Operation operation = fusion.steps().get(0).operation();
      if (context.mayBeSkewed(fusion)
          && (operation instanceof Join
              || operation instanceof Aggregate && takesAnyRows((Aggregate) operation))) {
        result = spread(result, fusion);
      }
    }
    return result;
  }

  private static boolean takesAnyRows(Aggregate aggregate) {
    return aggregate.reducer().isPartial()
        && aggregate.calls().stream().noneMatch(call -> call.last().getDistinct());
  }

  /** The plan with a fusion of one step spread, and with what the user is told of that. */
  PhysicalPlan spread(PhysicalPlan plan, Fusion fusion) {
    Step step = fusion.steps().get(0);
    JoinReducer join =
        step.operation() instanceof Join ? ((Join) step.operation()).reducer() : null;
    int[] required =
        IntStream.range(0, join == null ? 0 : join.keyTypes().size())
            .filter(key -> !join.isNullSafe(key))
            .toArray();
    HotKeyCensus census =
        new HotKeyCensus(step, required, context.costs.size(fusion).planned, context);
    // Spreading NULL costs nothing where there is none, so it needs no sample.
    boolean mayHaveNulls =
        required.length > 0
            && !join.isInner()
            && census.isIncomplete()
            && !context.isCorrelated(fusion);
    if (!census.foundAny() && !mayHaveNulls) {
      return plan;
    }
    Finding finding = context.skewFinding(fusion, census.summary());
    try {
      requireFreeRouting(step.stage());
      Map<StepInput, int[]> spreadBy = spreadBy(step);
      boolean[] mayCut = new boolean[census.ports()];
      Declined obstacle = null;
      for (int port = 0; port < mayCut.length; port++) {
        try {
          requireCuttable(step, port, spreadBy);
          mayCut[port] = true;
        } catch (Declined reason) {
          obstacle = census.keys != null && port == census.hottestPort() ? reason : obstacle;
        }
      }
      boolean cuts = census.keys != null && Booleans.contains(mayCut, true);
      if (obstacle != null && !census.hasHotNull && (!cuts || census.keys.size() == 1)) {
        throw obstacle;
      }
      Spread spread =
          new Spread(
              cuts ? census.keys : null,
              cuts ? census.rows : new double[0][],
              census.totalRows(),
              mayCut,
              required,
              spreadBy);
      PhysicalPlan result =
          plan.with(fusion.withSteps(only -> only.with(only.partitioning().with(spread))));
      return census.foundAny() ? result.with(finding.declined(obstacle)) : result;
    } catch (Declined reason) {
      return census.foundAny() ? plan.with(finding.declined(reason)) : plan;
    }
  }

  /** Declines where what follows the step would show that a key's rows have been apart. */
  private void requireFreeRouting(Stage stage) throws Declined {
    Declined.when(
        stage.writesPartitionsByKey(), "it would spread each dynamic partition over many files");
    Declined.when(
        context.stock.asksForOrder()
            && (stage.operators().stream().anyMatch(Aggregations::seesOrder)
                || stage.outputs().stream()
                    .anyMatch(out -> Aggregations.seesOrder(out.to().root()))),
        "an aggregate such as collect_list may rely on the order of a key's rows");
  }

  /** For each input that a retried task may not repeat, the columns that it would. */
  private Map<StepInput, int[]> spreadBy(Step step) {
    Map<StepInput, int[]> spreadBy = new HashMap<>();
    for (StepInput input : step.inputs()) {
      if (!determinism.repeatsRows(input.source())) {
        spreadBy.put(
            input,
            IntStream.range(0, input.columns().size())
                .filter(i -> determinism.repeatsValue(input.columns().get(i), input.source()))
                .toArray());
      }
    }
    return spreadBy;
  }

  /** Cutting a port copies the others. That must not repeat a row that is output alone. */
  private static void requireCuttable(Step step, int port, Map<StepInput, int[]> spreadBy)
      throws Declined {
    if (!(step.operation() instanceof Join)) {
      return;
    }
    JoinReducer join = ((Join) step.operation()).reducer();
    int[] types = Arrays.stream(join.desc().getConds()).mapToInt(JoinCondDesc::getType).toArray();
    boolean padsLeft =
        Ints.contains(types, JoinDesc.RIGHT_OUTER_JOIN)
            || Ints.contains(types, JoinDesc.FULL_OUTER_JOIN);
    if (join.isInner()
        || port == 0 && !padsLeft
        || join.ports() == 2 && port == 1 && types[0] == JoinDesc.RIGHT_OUTER_JOIN) {
      return;
    }
    // Only one copy of a row is padded, and its cell gets a row of the key if there is any.
    Declined.when(
        join.ports() > 2 || !padsLeft && types[0] != JoinDesc.LEFT_OUTER_JOIN,
        "copying the other side's rows would repeat them");
    Declined.when(
        !join.residual().isEmpty() || !join.filters(port).isEmpty(),
        "under its further conditions, no one cell could tell that a row has no match");
    Declined.when(
        step.inputs().stream().anyMatch(in -> in.port() == port && spreadBy.containsKey(in)),
        "a retried task might not repeat its rows");
  }
}
