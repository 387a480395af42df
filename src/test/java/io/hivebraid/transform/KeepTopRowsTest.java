package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.plan.Rel;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.junit.jupiter.api.Test;

class KeepTopRowsTest extends RuleTest {
  @Test
  void aCellOutputsOnlyItsLeadingGroups() {
    totals().select("sum_qty", "item").top(10, "sum_qty").output();
    assertThat(firstStep(after(KeepTopRows.class)).topRows().ranks()).isEqualTo(10);
  }

  @Test
  void aFilterMayNeedTheOthers() {
    Rel totals = totals();
    totals.filter(totals.call(new GenericUDFOPLessThan(), "item", 5)).top(10, "sum_qty").output();
    assertThat(firstStep(after(KeepTopRows.class)).topRows()).isNull();
  }

  @Test
  void aSortWithoutALimitNeedsAllRows() {
    totals().sortBy("sum_qty").output();
    assertThat(firstStep(after(KeepTopRows.class)).topRows()).isNull();
  }

  private Rel totals() {
    return sales().groupBy(List.of("item"), "sum qty");
  }
}
