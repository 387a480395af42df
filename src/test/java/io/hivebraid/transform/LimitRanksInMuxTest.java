package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.junit.jupiter.api.Test;

class LimitRanksInMuxTest extends RuleTest {
  @Test
  void aSenderDropsRowsBeyondAFewRanks() {
    assertThat(stream(3).rankedBy()).isNotNull();
  }

  @Test
  void manyRanksAreNotWorthTracking() {
    assertThat(stream(1_000_000).rankedBy()).isNull();
  }

  @Test
  void theSwitchSendsAllRows() {
    variables.put(Settings.CELL_TOP_N, "false");
    assertThat(stream(3).rankedBy()).isNull();
  }

  private MuxInput stream(int ranks) {
    Rel ranked =
        sales().window(new GenericUDAFRank.GenericUDAFRankEvaluator(), List.of("shop"), "qty");
    ranked.filter(ranked.call(new GenericUDFOPLessThan(), "place", ranks)).select("item").output();
    return finished().fusions().get(0).inputs().get(0);
  }
}
