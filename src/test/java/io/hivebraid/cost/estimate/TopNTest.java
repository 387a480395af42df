package io.hivebraid.cost.estimate;

import static io.hivebraid.cost.estimate.Shorthand.range;
import static io.hivebraid.cost.estimate.Shorthand.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hivebraid.compat.TopNKey;
import io.hivebraid.cost.rows.RowsEstimate;
import java.util.Map;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.junit.jupiter.api.Test;

class TopNTest {
  private final RowsEstimate table =
      RowsEstimate.of(1e7, Map.of("id", range(1, 1e7), "shop", range(1, 1000)));

  @Test
  void aSinkKeepsTheBestRowsOfEachTaskAndWindowPartition() {
    ReduceSinkDesc sink = new ReduceSinkDesc();
    assertThat(TopN.shuffled(table, sink, 5).rows()).isEqualTo(1e7);
    sink.setTopN(10);
    assertThat(TopN.shuffled(table, sink, 5).rows()).isCloseTo(50, withinPercentage(1));
    sink.setPTFReduceSink(true);
    sink.setPartitionCols(values("shop"));
    assertThat(TopN.shuffled(table, sink, 5).rows()).isCloseTo(50_000, withinPercentage(1));
  }

  @Test
  void theKeyFilterKeepsEveryRowOfTheBestKeys() {
    assertThat(TopN.filtered(table, of(best(10, "id")), 1).rows()).isBetween(10.0, 500.0);
    assertThat(TopN.filtered(table, of(best(10, "shop")), 1).rows())
        .isCloseTo(1e5, withinPercentage(1));
  }

  @Test
  void theKeyFilterGivesUpOnManyPartitions() {
    TopNKeyDesc filter = best(10, "shop", "id");
    filter.setPartitionKeyColumns(values("shop"));
    assertThat(TopN.filtered(table, of(filter), 1).rows()).isEqualTo(1e7);
  }

  private static TopNKey of(TopNKeyDesc desc) {
    return new TopNKey(OperatorFactory.get(new CompilationOpContext(), desc));
  }

  private static TopNKeyDesc best(int count, Object... keys) {
    return new TopNKeyDesc(count, "++", "zz", values(keys), values(), 0.8f, 10_000, 64);
  }
}
