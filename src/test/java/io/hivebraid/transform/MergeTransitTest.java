package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergeTransitTest extends RuleTest {

  @Test
  void twoAggregatesOfOneTableOnOneKeyShareAShuffle() {
    sales().groupBy(List.of("shop"), "sum qty").output();
    sales().groupBy(List.of("shop"), "max item").output();
    assertThat(shape(after(MergeTransit.class))).containsExactly(2);
  }

  @Test
  void differentKeysDoNot() {
    always();
    sales().groupBy(List.of("shop"), "sum qty").output();
    sales().groupBy(List.of("item"), "max qty").output();
    assertThat(shape(after(MergeTransit.class))).containsExactly(1, 1);
  }

  @Test
  void aMergeThatWouldCloseACycleIsDeclined() {
    always();
    Rel totals = sales().groupBy(List.of("shop"), "sum qty").select("sum_qty");
    sales().mapJoin(totals, "qty", "sum_qty", 1).groupBy(List.of("shop"), "max item").output();
    PhysicalPlan plan = after(MergeTransit.class);
    assertThat(shape(plan)).containsExactly(1, 1);
    assertThat(reasons(plan)).contains("cycle");
  }
}
