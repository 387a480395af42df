package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.junit.jupiter.api.Test;

class PlanMultiwayJoinsTest extends RuleTest {

  @Test
  void joinsOnDifferentKeysBecomeOneGrid() {
    always();
    sales()
        .join(shops(), "shop", "id")
        .join(hive.scan("items", 1000, "code"), "item", "code")
        .output();
    PhysicalPlan plan = finished();
    assertThat(shape(plan)).containsExactly(1);
    assertThat(plan.fusions().get(0).isGrid()).isTrue();
    assertThat(plan.fusions().get(0).stages()).hasSize(2);
  }

  @Test
  void anOuterJoinBoundsTheGraph() {
    always();
    sales()
        .join(JoinDesc.LEFT_OUTER_JOIN, shops(), "shop", "id")
        .join(hive.scan("items", 1000, "code"), "item", "code")
        .output();
    PhysicalPlan plan = after(PlanMultiwayJoins.class);
    assertThat(plan.fusions()).isEmpty();
    assertThat(reasons(plan))
        .contains("a multiway join cannot include an outer, semi or anti join");
  }

  @Test
  void aValueThatDependsOnTheModeStaysBetweenVectorizedJoins() {
    always();
    hive.isVectorized = true;
    Rel joined = sales().join(hive.scan("shops", 1000, "id", "rent double"), "shop", "id");
    joined
        .filter(joined.call(new GenericUDFOPGreaterThan(), "rent", 1.0))
        .join(hive.scan("items", 1000, "code"), "item", "code")
        .output();
    PhysicalPlan plan = after(PlanMultiwayJoins.class);
    assertThat(plan.fusions()).isEmpty();
    assertThat(reasons(plan)).contains("whether Hive computes it on vectors");
  }
}
