package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Rel;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.junit.jupiter.api.Test;

class KeepTopRowsOfScansTest extends RuleTest {
  KeepTopRowsOfScansTest() {
    hive.reducers = 1;
  }

  @Test
  void aLargeScanKeepsTheRowsThatAreSkippedToo() {
    sales().sortBy("qty").limit(5, 10).output();
    PhysicalPlan plan = plan();
    assertThat(plan.topRows()).singleElement().extracting(top -> top.rows).isEqualTo(15);
    assertThat(plan.isStock()).isFalse();
  }

  @Test
  void aSmallScanIsNotWorthARewrite() {
    hive.scan("few", 1000, "qty").sortBy("qty").limit(0, 10).output();
    assertThat(plan().isStock()).isTrue();
  }

  @Test
  void aFilterBeforeTheLimitMayNeedTheOthers() {
    Rel sorted = sales().sortBy("qty");
    sorted.filter(sorted.call(new GenericUDFOPLessThan(), "item", 5)).limit(0, 10).output();
    assertThat(plan().topRows()).isEmpty();
  }

  @Test
  void severalReducersEachWantTheirLimit() {
    hive.reducers = 4;
    sales().sortBy("qty").limit(0, 10).output();
    assertThat(plan().topRows()).isEmpty();
  }

  private PhysicalPlan plan() {
    Plan stock = hive.build();
    stock.shuffles().forEach(shuffle -> stock.modes().markPlainSink(shuffle.sink()));
    Settings settings = new Settings(hive.conf, variables);
    return Transforms.plan(stock, settings, new CostModel(stock, settings));
  }
}
