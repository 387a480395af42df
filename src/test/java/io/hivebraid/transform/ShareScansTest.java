package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShareScansTest extends RuleTest {

  @Test
  void twoScansOfOneTableBecomeOne() {
    sales().groupBy(List.of("shop"), "sum qty").output();
    sales().groupBy(List.of("item"), "sum qty").output();
    assertThat(after(ShareScans.class).sharedScans())
        .singleElement()
        .matches(scan -> scan.scans().size() == 2);
  }

  @Test
  void aScanThatWaitsForTheOtherStaysApart() {
    always();
    Rel totals = sales().groupBy(List.of("shop"), "sum qty").select("sum_qty");
    sales().mapJoin(totals, "qty", "sum_qty", 1).output();
    PhysicalPlan plan = after(ShareScans.class);
    assertThat(plan.sharedScans()).isEmpty();
    assertThat(reasons(plan)).contains("cycle");
  }

  @Test
  void scansWhoseHashTablesEachFillATaskStayApart() {
    always();
    sales().mapJoin(shops(), "shop", "id", 9_000_000).output();
    sales().mapJoin(hive.scan("items", 1000, "code"), "item", "code", 9_000_000).output();
    PhysicalPlan plan = after(ShareScans.class);
    assertThat(plan.sharedScans()).isEmpty();
    assertThat(reasons(plan)).contains("hash tables");
  }
}
