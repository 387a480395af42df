package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.junit.jupiter.api.Test;

class MergeJobFlowTest extends RuleTest {

  @Test
  void anAggregateOnTheJoinKeyRunsInItsCells() {
    sales().join(shops(), "shop", "id").groupBy(List.of("id"), "sum qty").output();
    assertThat(shape(after(MergeJobFlow.class))).containsExactly(2);
  }

  @Test
  void thePaddedSideOfAnOuterJoinProvidesNothing() {
    always();
    sales()
        .join(JoinDesc.LEFT_OUTER_JOIN, shops(), "shop", "id")
        .groupBy(List.of("id"), "sum qty")
        .output();
    assertThat(shape(after(MergeJobFlow.class))).containsExactly(1, 1);
  }

  @Test
  void overlappingKeysShareTheirCommonPart() {
    always();
    overlappingWindows();
    assertThat(finished().fusions().get(0).steps())
        .map(step -> step.partitioning().keys()[0])
        .containsExactly(0, 1);
  }

  @Test
  void aCoarserKeyNeedsEvidence() {
    overlappingWindows();
    PhysicalPlan plan = after(MergeJobFlow.class);
    assertThat(shape(plan)).containsExactly(1, 1);
    assertThat(reasons(plan)).contains("few values, which no statistics rule out");
  }

  @Test
  void hashTablesThatFitOneTaskMayShareIt() {
    always();
    twoMapJoins(4_000_000);
    assertThat(shape(after(MergeJobFlow.class))).containsExactly(2);
  }

  @Test
  void hashTablesThatEachFillATaskStayApart() {
    always();
    twoMapJoins(9_000_000);
    PhysicalPlan plan = after(MergeJobFlow.class);
    assertThat(shape(plan)).containsExactly(1, 1);
    assertThat(reasons(plan)).contains("hash tables");
  }

  @Test
  void aWideJoinIsNotFusedWithANarrowWriter() {
    hive.reducers = 100;
    hive.conf.setLong("hive.exec.reducers.bytes.per.reducer", 1_000_000);
    Rel joined = sales().join(shops(), "shop", "id");
    hive.reducers = 1;
    joined.groupBy(List.of("shop"), "sum qty").insert();
    PhysicalPlan plan = after(MergeJobFlow.class);
    assertThat(shape(plan)).containsExactly(1, 1);
    assertThat(reasons(plan)).contains("small files");
  }

  private void overlappingWindows() {
    GenericUDAFEvaluator rank = new GenericUDAFRank.GenericUDAFRankEvaluator();
    sales()
        .window(rank, List.of("shop", "item"), "qty")
        .select("shop", "qty", "price")
        .window(rank, List.of("qty", "shop"), "price")
        .output();
  }

  private void twoMapJoins(long bytes) {
    sales()
        .join(shops(), "shop", "id")
        .mapJoin(hive.scan("items", 1000, "code"), "item", "code", bytes)
        .groupBy(List.of("shop"), "sum qty")
        .mapJoin(hive.scan("bands", 1000, "band"), "sum_qty", "band", bytes)
        .output();
  }
}
