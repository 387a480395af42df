package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.junit.jupiter.api.Test;

class EnforceOrderTest extends RuleTest {

  @Test
  void aWindowGetsItsRowsSorted() {
    sales().window(new GenericUDAFRank.GenericUDAFRankEvaluator(), List.of("shop"), "qty").output();
    assertThat(firstStep(after(EnforceOrder.class)).ordering().satisfies(Ordering.total(2)))
        .isTrue();
  }

  @Test
  void aPlainAggregateSortsNothing() {
    sales().groupBy(List.of("shop"), "sum qty").output();
    assertThat(firstStep(after(EnforceOrder.class)).ordering().isNone()).isTrue();
  }

  @Test
  void aShuffleThatStandsForAnOrderByStaysWithHive() {
    hive.asksForOrder = true;
    Rel sales = sales();
    sales.groupBy(List.of("shop"), "sum qty").output();
    sales.foldSorts();
    PhysicalPlan plan = after(EnforceOrder.class);
    assertThat(plan.fusions()).isEmpty();
    assertThat(reasons(plan)).contains("gives the order of an ORDER BY");
  }

  @Test
  void rowsThatHiveDealsByArrivalGetARepeatableOrder() {
    sales()
        .groupBy(List.of("item"), "sum qty")
        .join(shops(), "sum_qty", "id")
        .sortBy("size")
        .output();
    assertThat(after(EnforceOrder.class).fusions())
        .map(fusion -> fusion.steps().get(0).ordering().isNone())
        .containsExactly(true, false);
  }
}
