package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Rel;
import org.junit.jupiter.api.Test;

class ProbeBroadcastsTest extends RuleTest {
  @Test
  void aLargeScanProbesBraidsTableWithoutAnyShuffle() {
    PhysicalPlan plan = plan(sales(), true);
    assertThat(plan.probes()).hasSize(1);
    assertThat(plan.isStock()).isFalse();
  }

  @Test
  void aSmallScanIsNotWorthARewrite() {
    assertThat(plan(hive.scan("few", 1000, "shop"), true).isStock()).isTrue();
  }

  @Test
  void otherKeysKeepHivesTable() {
    assertThat(plan(sales(), false).isStock()).isTrue();
  }

  @Test
  void theSwitchKeepsHivesTable() {
    variables.put(Settings.CELL_BROADCAST, "false");
    assertThat(plan(sales(), true).isStock()).isTrue();
  }

  private PhysicalPlan plan(Rel large, boolean isProbeable) {
    large.mapJoin(hive.scan("cities", 1000, "id"), "shop", "id", 1000).output();
    Plan stock = hive.build();
    if (isProbeable) {
      stock.modes().markProbeable(stock.sideEdges().get(0).target());
    }
    Settings settings = new Settings(hive.conf, variables);
    return Transforms.plan(stock, settings, new CostModel(stock, settings));
  }
}
