package io.hivebraid.validate;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.PlanBuilder;
import io.hivebraid.plan.Rel;
import io.hivebraid.transform.Transforms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.junit.jupiter.api.Test;

/** Each test spoils a plan that the rules made and the validator accepts. */
class ValidatorTest {
  private final PlanBuilder hive = new PlanBuilder(EngineTraits.TEZ);
  private final Rel sales = hive.scan("sales", 1000, "shop", "item", "qty");
  private final Rel shops = hive.scan("shops", 1000, "id", "size");

  @Test
  void aStepAfterAJoinOnAnotherKey() {
    sales.join(shops, "shop", "id").groupBy(List.of("item"), "sum qty").output();
    assertRefused(allAsOne(planned()), "do not meet");
  }

  @Test
  void aStepOnThePaddedSideOfAnOuterJoin() {
    sales
        .join(JoinDesc.LEFT_OUTER_JOIN, shops, "shop", "id")
        .groupBy(List.of("id"), "sum qty")
        .output();
    assertRefused(allAsOne(planned()), "do not meet");
  }

  @Test
  void aMuxThatHashesAnotherColumn() {
    sales.join(shops, "shop", "id").output();
    assertRefused(
        withFirstInput(
            planned(),
            input ->
                new MuxInput(input.readers(), new int[][] {input.positions(0)}, new int[] {1})),
        "do not meet");
  }

  @Test
  void aMuxWhoseReadersDisagreeOnAType() {
    sales
        .select("shop", "qty")
        .join(hive.scan("shops", 9, "id", "city string"), "shop", "id")
        .output();
    PhysicalPlan plan = planned();
    Fusion fusion = plan.fusions().get(0);
    MuxInput both =
        new MuxInput(fusion.shuffledInputs(), new int[][] {{0, 1}, {0, 1}}, new int[] {0});
    assertRefused(plan.with(fusion.withInputs(List.of(both))), "type of a column");
  }

  @Test
  void stepsWhoseKeysDifferInType() {
    hive.scan("tags", 9, "tag string", "n")
        .groupBy(List.of("tag"), "sum n")
        .groupBy(List.of("sum_n"))
        .output();
    sales.output();
    shops.output();
    assertRefused(allAsOne(planned()), "differ in type");
  }

  @Test
  void aWindowWhoseRowsAreNotSorted() {
    sales.window(new GenericUDAFRank.GenericUDAFRankEvaluator(), List.of("shop"), "qty").output();
    PhysicalPlan plan = planned();
    assertRefused(sized(plan.withSteps(step -> step.with(Ordering.NONE))), "has to sort");
    assertRefused(sized(plan.withSteps(step -> step.with(Ordering.total(1)))), "has to sort");
  }

  @Test
  void aStepInPlaceOfAnOrderBy() {
    hive.asksForOrder = true;
    sales.groupBy(List.of("shop"), "sum qty").output();
    PhysicalPlan plan = planned();
    sales.foldSorts();
    assertRefused(plan, "in order");
  }

  @Test
  void aFusionThatWaitsForItself() {
    Rel totals = shops.groupBy(List.of("size"), "max id");
    sales.mapJoin(totals, "qty", "max_id", 1).groupBy(List.of("shop"), "max item").output();
    assertRefused(allAsOne(planned()), "waits for itself");
  }

  @Test
  void aGridInputThatIsHashedInstead() {
    chain();
    assertRefused(
        withFirstInput(
            planned(),
            input ->
                new MuxInput(input.readers(), new int[][] {input.positions(0)}, new int[] {0})),
        "do not meet");
  }

  @Test
  void aGridWithTooFewCells() {
    chain();
    assertRefused(sized(planned()), "more cells than its shuffle");
  }

  @Test
  void aStageThatHasToStay() {
    sales.join(shops, "shop", "id").output();
    PhysicalPlan plan = planned();
    plan.fusions().get(0).stages().get(0).pin("it has an unknown edge");
    assertRefused(plan, "has to stay");
  }

  @Test
  void aFusionWithoutASize() {
    sales.join(shops, "shop", "id").output();
    assertRefused(planned().withFusions(fusion -> new Fusion(fusion.steps())), "has no size");
  }

  private void chain() {
    sales.join(shops, "shop", "id").join(hive.scan("items", 1000, "code"), "item", "code").output();
  }

  private PhysicalPlan planned() {
    Plan stock = hive.build();
    Settings settings = new Settings(hive.conf, Map.of(Settings.MODE, "always"));
    PhysicalPlan plan = Transforms.plan(stock, settings, new CostModel(stock, settings));
    Validator.check(plan);
    return plan;
  }

  private static PhysicalPlan allAsOne(PhysicalPlan plan) {
    return sized(
        plan.with(
            new Fusion(plan.fusions().stream().flatMap(each -> each.steps().stream()).toList())));
  }

  private static PhysicalPlan withFirstInput(PhysicalPlan plan, UnaryOperator<MuxInput> spoil) {
    List<MuxInput> inputs = new ArrayList<>(plan.fusions().get(0).inputs());
    inputs.set(0, spoil.apply(inputs.get(0)));
    return plan.with(plan.fusions().get(0).withInputs(inputs));
  }

  private static PhysicalPlan sized(PhysicalPlan plan) {
    return plan.withFusions(fusion -> fusion.with(new Parallelism(1, 1, 1, 1, 2)));
  }

  private static void assertRefused(PhysicalPlan plan, String fault) {
    assertThatThrownBy(() -> Validator.check(plan))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(fault);
  }
}
