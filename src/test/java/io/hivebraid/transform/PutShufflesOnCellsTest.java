package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Sort;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.junit.jupiter.api.Test;

class PutShufflesOnCellsTest extends RuleTest {

  @Test
  void eachJoinAggregateAndWindowBecomesAStep() {
    sales()
        .join(JoinDesc.FULL_OUTER_JOIN, shops(), "shop", "id")
        .groupBy(List.of("item"), "sum qty")
        .window(new GenericUDAFRank.GenericUDAFRankEvaluator(), List.of("sum_qty"), "item")
        .output();
    assertThat(after(PutShufflesOnCells.class).fusions())
        .<Class<?>>map(fusion -> fusion.steps().get(0).operation().getClass())
        .containsExactly(Join.class, Aggregate.class, Sort.class);
  }

  @Test
  void aFloatingKeyStaysWithHive() {
    hive.scan("rates", LARGE, "rate double", "n").groupBy(List.of("rate"), "sum n").output();
    PhysicalPlan plan = after(PutShufflesOnCells.class);
    assertThat(plan.fusions()).isEmpty();
    assertThat(reasons(plan)).contains("FLOAT or DOUBLE");
  }

  @Test
  void anAggregateWhoseVectorValueIsUntestedStaysWithHive() {
    hive.isVectorized = true;
    sales().groupBy(List.of("shop"), "collect qty").output();
    assertThat(reasons(after(PutShufflesOnCells.class)))
        .contains("Hive computes collect on vectors");
  }
}
