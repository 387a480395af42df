package io.hivebraid.cost.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowsEstimateTest {
  private static final List<String> K = List.of("k");

  private final RowsEstimate fact =
      RowsEstimate.of(6e6, Map.of("k", range(1, 200_000), "v", range(1, 50)));
  private final RowsEstimate dimension =
      RowsEstimate.of(200_000, Map.of("k", range(1, 200_000), "brand", range(1, 25)));

  @Test
  void aForeignKeyJoinKeepsTheFactRows() {
    assertRows(join(fact, dimension), 6e6);
    assertRows(join(fact, dimension.oneOf("brand", 3)), 6e6 / 25);
  }

  @Test
  void aFilterOnACalendarAsksForDaysThatHaveFacts() {
    RowsEstimate calendar =
        RowsEstimate.of(73_000, Map.of("k", range(1, 73_000), "year", range(1900, 2099)));
    RowsEstimate fiveYears = RowsEstimate.of(5e6, Map.of("k", range(36_001, 37_825)));
    RowsEstimate year = calendar.oneOf("year", 2001);
    assertRows(join(fiveYears, year), 1e6);
    assertRows(join(year, fiveYears), 1e6);
    assertRows(join(fiveYears.semiJoin(year, K, K), year), 1e6);
    assertRows(join(fiveYears, year.filter(0.1)), 1e5);
    assertRows(join(fiveYears, calendar.between("year", 1950, 2099)), 5e6);
    // A range of the key itself says where its values lie.
    assertRows(join(fiveYears, calendar.between("k", 1, 36_365)), 1e6);
  }

  @Test
  void aForeignKeyIsAssumedWithoutStatistics() {
    RowsEstimate large = RowsEstimate.of(6e6, Map.of("k", ColumnEstimate.guess(1.2e6, 8)));
    RowsEstimate small = RowsEstimate.of(2e5, Map.of("k", ColumnEstimate.guess(4e4, 8)));
    assertRows(join(large, small.filter(0.1)), 6e5);
  }

  @Test
  void aCompositeKeyHasNoMoreValuesThanItsTableHasRows() {
    Map<String, ColumnEstimate> key = Map.of("part", range(1, 2e5), "supplier", range(1, 1e4));
    assertRows(join(RowsEstimate.of(6e6, key), RowsEstimate.of(8e5, key)), 6e6);
  }

  @Test
  void closingACycleAppliesBothEqualitiesInAnyOrder() {
    RowsEstimate edges = RowsEstimate.of(3e5, Map.of("from", range(1, 4000), "to", range(1, 4000)));
    RowsEstimate r = edges.rename(Map.of("a", "from", "b", "to"));
    RowsEstimate s = edges.rename(Map.of("b", "from", "c", "to"));
    RowsEstimate t = edges.rename(Map.of("a", "from", "c", "to"));
    assertRows(join(r, s), 22.5e6);
    assertRows(join(join(r, s), t), 421_875);
    assertRows(join(s, join(t, r)), 421_875);
  }

  @Test
  void anImpliedEqualityCountsOnce() {
    RowsEstimate both = fact.join(dimension.rename(Map.of("k2", "k")), K, List.of("k2"));
    RowsEstimate third = dimension.rename(Map.of("k3", "k"));
    assertRows(both.join(third, List.of("k", "k2"), List.of("k3", "k3")), 6e6);
  }

  @Test
  void theRangeLeftByOneJoinReachesTheNext() {
    RowsEstimate low = join(fact, dimension.between("k", 1, 1000));
    assertRows(low, 30_000);
    assertRows(join(low, dimension.between("k", 501, 9000).project(K)), 15_000);
  }

  @Test
  void nullKeysMatchNothing() {
    RowsEstimate half = fact.with("k", range(1, 200_000).withNullShare(0.5));
    assertRows(join(half, dimension), 3e6);
    assertRows(half.notNull("k"), 3e6);
  }

  @Test
  void aSemiJoinKeepsEachRowOnce() {
    assertRows(dimension.semiJoin(fact, K, K), 200_000);
    assertRows(fact.semiJoin(dimension.filter(0.01), K, K), 60_000);
  }

  @Test
  void anOuterJoinPadsTheOtherSide() {
    RowsEstimate outer = join(fact, dimension.filter(0.25)).padded(fact, 4.5e6);
    assertRows(outer, 6e6);
    assertThat(outer.column("brand").nullShare()).isCloseTo(0.75, withinPercentage(1));
    assertThat(outer.column("k").distinct()).isEqualTo(200_000);
  }

  @Test
  void aFilterRemovesOnlyValuesThatLoseAllTheirRows() {
    assertThat(fact.filter(0.01).column("v").distinct()).isEqualTo(50);
    assertThat(dimension.filter(0.01).column("k").distinct()).isCloseTo(2000, withinPercentage(1));
  }

  @Test
  void columnsThatDependOnAKeyAddNoGroups() {
    assertRows(join(fact, dimension).aggregate(List.of("brand", "v")), 1250);
    assertRows(join(dimension, fact).aggregate(List.of("k", "brand")), 200_000);
    assertRows(fact.aggregate(List.of()), 1);
  }

  @Test
  void aUnionAddsSeparateRangesAndMergesSharedOnes() {
    RowsEstimate union = dimension.between("k", 1, 1000).union(dimension.between("k", 501, 2000));
    assertRows(union, 2500);
    assertRows(union.aggregate(K), 2000);
  }

  @Test
  void namesAMissingColumn() {
    assertThatThrownBy(() -> fact.column("price")).hasMessageContaining("no column price");
  }

  private static ColumnEstimate range(double min, double max) {
    return ColumnEstimate.of(Histogram.uniform(min, max, max - min + 1, 1), 0, 8);
  }

  private static void assertRows(RowsEstimate estimate, double expected) {
    assertThat(estimate.rows()).isCloseTo(expected, withinPercentage(1));
  }

  /** The inner join on all the names that both sides have. */
  private static RowsEstimate join(RowsEstimate left, RowsEstimate right) {
    List<String> shared = left.names().stream().filter(right.names()::contains).toList();
    return left.join(right, shared, shared);
  }
}
