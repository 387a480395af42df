package io.hivebraid.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.plan.Plan;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.Test;

class CostsTest {
  private final HiveConf conf = new HiveConf();

  @Test
  void aWeightIsASettingInNanoseconds() {
    Map<String, String> slow = Map.of("hive.optimize.correlation.cost.vertex.start", "3e9");
    assertThat(model(slow, false).costs().stageStart()).isCloseTo(3, withinPercentage(0.1));
  }

  @Test
  void aBadWeightIsNamed() {
    assertThatThrownBy(() -> model(Map.of(Weight.SORT_ROW.key(), "-1"), false))
        .isInstanceOf(BadSetting.class)
        .hasMessageContaining("hive.optimize.correlation.cost.sort.row");
  }

  @Test
  void onlyMapReduceWritesIntermediateResultsAndReplicatesThem() {
    assertThat(model(Map.of(), false).costs().intermediate(1e6, 100)).isZero();
    conf.setInt("dfs.replication", 1);
    double once = model(Map.of(), true).costs().intermediate(1e6, 100);
    conf.setInt("dfs.replication", 3);
    assertThat(model(Map.of(), true).costs().intermediate(1e6, 100)).isGreaterThan(2 * once);
  }

  @Test
  void aCopyForAGridPaysForItsBytesButNotForRoutingAgain() {
    Costs costs = model(Map.of(), false).costs();
    Costs slowRouting = model(Map.of(Weight.MUX_ROW.key(), "5000"), false).costs();
    Costs slowCopies = model(Map.of(Weight.CELL_COPY.key(), "5000"), false).costs();
    assertThat(slowRouting.cellCopy(1e6, 8)).isEqualTo(costs.cellCopy(1e6, 8));
    assertThat(slowCopies.cellCopy(1e6, 0)).isCloseTo(5, withinPercentage(0.1));
    assertThat(costs.cellCopy(1e6, 800)).isGreaterThan(10 * costs.cellCopy(1e6, 8));
  }

  @Test
  void reducersFollowWorkAsWellAsBytes() {
    CostModel model = model(Map.of(), false);
    assertThat(model.reducers(0, 0)).isEqualTo(1);
    assertThat(model.reducers(1, 2.56e9)).isEqualTo(10);
    assertThat(model.reducers(100, 1)).isEqualTo(20);
  }

  @Test
  void reducersHonourHivesSettings() {
    CostModel model = model(Map.of(), false);
    conf.setInt("hive.exec.reducers.max", 7);
    assertThat(model.reducers(1e6, 1e12)).isEqualTo(7);
    conf.setInt("mapreduce.job.reduces", 12);
    assertThat(model.reducers(0, 0)).isEqualTo(12);
  }

  @Test
  void cellsAreAMultipleOfTheReducersUnlessForced() {
    assertThat(model(Map.of(), false).cells(0, 3)).isEqualTo(12);
    assertThat(model(Map.of(Settings.MODE, "always"), false).cells(0, 3)).isEqualTo(18);
    assertThat(model(Map.of(Settings.CELLS, "5"), false).cells(0, 3)).isEqualTo(5);
  }

  @Test
  void cellsAreSmallWhileThatTakesFewOfThem() {
    CostModel model = model(Map.of(), false);
    assertThat(model.cells(60 << 20, 2)).isEqualTo(60);
    assertThat(model.cells(1e9, 4)).isEqualTo(128);
    assertThat(model.cells(1e12, 1000)).isEqualTo(4000);
  }

  @Test
  void reducersThatWaitForAFrequentKeyAreCharged() {
    Bill even = new Bill();
    even.addKeyed(10, 100, 0.001);
    Bill skewed = new Bill();
    skewed.addKeyed(10, 100, 0.5);
    assertThat(even.total()).isEqualTo(10);
    assertThat(skewed.total()).isEqualTo(500);
  }

  @Test
  void readersOfOneInputShareTheirRows() {
    assertThat(MuxLoad.anyOf(1000, 1000, 10)).isEqualTo(1000);
    assertThat(MuxLoad.anyOf(1000, 500, 500)).isEqualTo(500);
    assertThat(MuxLoad.anyOf(1000, 500, 200)).isCloseTo(600, withinPercentage(0.1));
  }

  private CostModel model(Map<String, String> variables, boolean mapReduce) {
    return new CostModel(new Plan(mapReduce, false), new Settings(conf, variables));
  }
}
