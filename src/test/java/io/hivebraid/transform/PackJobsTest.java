package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.PlanBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackJobsTest extends RuleTest {

  @Test
  void twoJobsOverOneTableBecomeOne() {
    assertThat(shapeOn(EngineTraits.MAP_REDUCE, "sales")).containsExactly(2);
  }

  @Test
  void jobsOverDifferentTablesStayApart() {
    assertThat(shapeOn(EngineTraits.MAP_REDUCE, "refunds")).containsExactly(1, 1);
  }

  @Test
  void tezSharesScansWithoutIt() {
    assertThat(shapeOn(EngineTraits.TEZ, "sales")).containsExactly(1, 1);
  }

  private List<Integer> shapeOn(EngineTraits engine, String secondTable) {
    hive = new PlanBuilder(engine);
    sales().groupBy(List.of("shop"), "sum qty").output();
    hive.scan(secondTable, LARGE, "shop", "item", "qty")
        .groupBy(List.of("item"), "sum qty")
        .output();
    return shape(after(PackJobs.class));
  }
}
