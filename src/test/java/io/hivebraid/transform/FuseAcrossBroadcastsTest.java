package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.junit.jupiter.api.Test;

class FuseAcrossBroadcastsTest extends RuleTest {

  @Test
  void aBroadcastBetweenReducersOnOneKeyIsAJobFlow() {
    sales()
        .groupBy(List.of("shop"), "sum qty")
        .mapJoin(shops().groupBy(List.of("id"), "max size"), "shop", "id", 1)
        .output();
    assertThat(shape(finished())).containsExactly(3);
  }

  @Test
  void aJoinOnAnotherColumnKeepsItsBroadcast() {
    always();
    sales()
        .groupBy(List.of("shop"), "sum qty")
        .mapJoin(shops().groupBy(List.of("id"), "max size"), "sum_qty", "id", 1)
        .output();
    assertThat(shape(finished())).containsExactly(1, 1);
  }

  @Test
  void aScanOfTheTableThatTheSenderShufflesJoinsItsCells() {
    always();
    Rel totals = sales().groupBy(List.of("shop"), "sum qty").select("shop AS id", "sum_qty");
    sales().mapJoin(totals, "shop", "id", 1).output();
    PhysicalPlan plan = finished();
    assertThat(shape(plan)).containsExactly(2);
    assertThat(plan.sharedScans()).hasSize(1);
  }

  @Test
  void aScanOfAnotherTableOnlyProbes() {
    always();
    sales().mapJoin(shops().groupBy(List.of("id"), "max size"), "shop", "id", 1).output();
    assertThat(shape(finished())).containsExactly(1);
  }
}
