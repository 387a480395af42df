package io.hivebraid.validate;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.PlanBuilder;
import io.hivebraid.plan.Rel;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.transform.Transforms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.junit.jupiter.api.Test;

/** Each test spreads a key of the first step of a plan that the rules made. */
class SpreadCheckTest {
  private final PlanBuilder hive = new PlanBuilder(EngineTraits.TEZ);
  private final Rel sales = hive.scan("sales", 1000, "shop", "qty");
  private final Rel shops = hive.scan("shops", 1000, "id", "size");

  @Test
  void aSpreadKeyGivesTheNextStepNoPartitioning() {
    sales.join(shops, "shop", "id").groupBy(List.of("shop"), "sum size").output();

    assertRefused(cutting(0, true));
  }

  @Test
  void aSemiJoinMayBeCutOnlyOnItsLeft() {
    sales.join(JoinDesc.LEFT_SEMI_JOIN, shops, "shop", "id").select("qty").output();

    assertThatCode(() -> Validator.check(cutting(0, true))).doesNotThrowAnyException();
    assertRefused(cutting(1, true));
  }

  @Test
  void aKeptSideMayBeCopiedOnlyIfTheOtherRepeatsItsRows() {
    sales.join(JoinDesc.LEFT_OUTER_JOIN, shops, "shop", "id").output();

    assertThatCode(() -> Validator.check(cutting(1, true))).doesNotThrowAnyException();
    assertRefused(cutting(1, false));
  }

  @Test
  void aFinalAggregateNeedsWholeGroups() {
    sales.groupBy(List.of("shop"), "sum qty").output();

    assertRefused(cutting(0, true));
  }

  private PhysicalPlan cutting(int port, boolean repeatsRows) {
    Plan stock = hive.build();
    Settings settings = new Settings(hive.conf, Map.of(Settings.MODE, "always"));
    PhysicalPlan plan = Transforms.plan(stock, settings, new CostModel(stock, settings));
    Fusion fusion = plan.fusions().get(0);
    Step first = fusion.steps().get(0);
    Map<StepInput, int[]> spreadBy = new HashMap<>();
    first.inputs().forEach(input -> spreadBy.put(input, repeatsRows ? null : new int[] {0}));
    Spread spread =
        new Spread(
            new Chunk(new Column[] {new LongColumn(new long[1], 1)}, 1),
            new double[][] {{500, 500}},
            2000,
            new boolean[] {port == 0, port == 1},
            new int[0],
            spreadBy);
    return plan.with(
        fusion
            .withSteps(step -> step == first ? step.with(step.partitioning().with(spread)) : step)
            .with(fusion.parallelism()));
  }

  private static void assertRefused(PhysicalPlan plan) {
    assertThatThrownBy(() -> Validator.check(plan)).hasMessageContaining("do not meet");
  }
}
