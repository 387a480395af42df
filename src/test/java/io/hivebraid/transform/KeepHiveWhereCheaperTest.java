package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.PlanBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeepHiveWhereCheaperTest extends RuleTest {

  @Test
  void aLargeShuffleStaysOnCellsWithoutColumnStatistics() {
    sales().join(shops(), "shop", "id").groupBy(List.of("item"), "sum qty").output();
    PhysicalPlan plan = after(KeepHiveWhereCheaper.class);
    assertThat(shape(plan)).containsExactly(1, 1);
    assertThat(plan.findings()).map(Finding::kind).containsOnly(Finding.Kind.CELL_SHUFFLE);
  }

  @Test
  void aSmallOneGoesBack() {
    hive.scan("few", 100, "k", "v").groupBy(List.of("k"), "sum v").output();
    PhysicalPlan plan = after(KeepHiveWhereCheaper.class);
    assertThat(plan.isStock()).isTrue();
    assertThat(reasons(plan)).contains("not clearly cheaper");
  }

  @Test
  void theSwitchLeavesOnlyCorrelations() {
    variables.put(Settings.CELL_SHUFFLE, "false");
    sales()
        .join(shops(), "shop", "id")
        .groupBy(List.of("shop"), "sum qty")
        .groupBy(List.of("sum_qty"), "count shop")
        .output();
    PhysicalPlan plan = after(KeepHiveWhereCheaper.class);
    assertThat(shape(plan)).containsExactly(2);
    assertThat(reasons(plan)).isEqualTo(Settings.CELL_SHUFFLE + " is false");
  }

  @Test
  void mapReduceKeepsItsLoneShuffles() {
    hive = new PlanBuilder(EngineTraits.MAP_REDUCE);
    sales().join(shops(), "shop", "id").output();
    assertThat(after(KeepHiveWhereCheaper.class).isStock()).isTrue();
  }
}
