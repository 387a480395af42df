package io.hivebraid.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hivebraid.config.BadSetting;
import io.hivebraid.config.Settings;
import io.hivebraid.physical.Load;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Plan;
import java.util.List;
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
    assertThat(copy(slowRouting, 8)).isCloseTo(copy(costs, 8), withinPercentage(0.1));
    assertThat(copy(slowCopies, 0)).isCloseTo(5, withinPercentage(0.1));
    assertThat(copy(costs, 800)).isGreaterThan(10 * copy(costs, 8));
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
    assertThat(sizing(Map.of()).cells(0, 3)).isEqualTo(12);
    assertThat(sizing(Map.of(Settings.MODE, "always")).cells(0, 3)).isEqualTo(18);
    assertThat(sizing(Map.of(Settings.CELLS, "5")).cells(0, 3)).isEqualTo(5);
  }

  @Test
  void cellsAreSmallWhileThatTakesFewOfThem() {
    Sizing sizing = sizing(Map.of());
    assertThat(sizing.cells(60 << 20, 2)).isEqualTo(60);
    assertThat(sizing.cells(1e9, 4)).isEqualTo(128);
    assertThat(sizing.cells(1e12, 1000)).isEqualTo(4000);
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
    EngineTraits engine = mapReduce ? EngineTraits.MAP_REDUCE : EngineTraits.TEZ;
    return new CostModel(
        new Plan(engine, new Modes(conf, List.of()), false), new Settings(conf, variables));
  }

  private Sizing sizing(Map<String, String> variables) {
    return new Sizing(new Settings(conf, variables), EngineTraits.TEZ);
  }

  /** The price of sending a million rows to a second cell. */
  private static double copy(Costs costs, double width) {
    return costs.send(new Load(1e6, 2, width, width)) - costs.send(new Load(1e6, 1, width, width));
  }
}
