package io.hivebraid.cost.stats;

import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.dateTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.longTypeInfo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.HeavyKey;
import io.hivebraid.cost.stats.ColumnMerge.Coverage;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hive.org.apache.datasketches.kll.KllFloatsSketch;
import org.junit.jupiter.api.Test;

class ColumnMergeTest {
  @Test
  void partitionsWithSeparateRangesAddTheirValues() {
    List<StoredColumn> parts = List.of(part(1, 1000, 1000), part(99_001, 100_000, 1000));
    assertThat(merged(parts, 1e8, Coverage.SAMPLE).distinct())
        .isCloseTo(100_000, withinPercentage(1));
  }

  @Test
  void partitionsThatRepeatTheirValuesShareThem() {
    List<StoredColumn> parts = List.of(part(1, 1_000_000, 50), part(1, 1_000_000, 60));
    assertThat(merged(parts, 1e8, Coverage.SAMPLE).distinct()).isEqualTo(60);
  }

  @Test
  void newRowsMayLieOutsideAnOldRange() {
    List<StoredColumn> parts = List.of(part(1, 1000, 1000), part(1001, 2000, 1000));
    assertThat(merged(parts, 2e6, Coverage.ALL).shareOf(2500)).isZero();
    assertThat(merged(parts, 3e6, Coverage.OUTDATED).shareOf(2500)).isPositive();
  }

  @Test
  void aColumnWithoutStatisticsIsMarkedAsGuessed() {
    assertThat(merged(List.of(), 1e6, Coverage.OUTDATED).isGuessed()).isTrue();
  }

  @Test
  void aSketchOfDatesIsReadAsDays() {
    KllFloatsSketch sketch = new KllFloatsSketch();
    for (int row = 0; row < 10_000; row++) {
      sketch.update(86_400f * (row % 2 == 0 ? 19_500 : 19_000 + row % 1000));
    }
    StoredColumn part = part(19_001, 19_999, 501);
    part.sketch = sketch.toByteArray();
    ColumnEstimate days =
        new ColumnMerge(List.of(part), dateTypeInfo, 1e6, Coverage.ALL).estimate();
    assertThat(days.heavyKeys(0.1)).extracting(HeavyKey::value).containsExactly(19_500.0);
  }

  private static ColumnEstimate merged(List<StoredColumn> parts, double rows, Coverage coverage) {
    return new ColumnMerge(parts, longTypeInfo, rows, coverage).estimate();
  }

  /** A partition of a million rows. */
  private static StoredColumn part(long min, long max, long distinct) {
    LongColumnStatsData stats = new LongColumnStatsData(0, distinct);
    stats.setLowValue(min);
    stats.setHighValue(max);
    return new StoredColumn(ColumnStatisticsData.longStats(stats), 1e6);
  }
}
