package io.hivebraid.cli.rows;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowComparisonTest {
  @Test
  void orderCountsOnlyWhenAskedFor() {
    assertThat(RowComparison.difference(column("a", "b"), column("b", "a"), false)).isEmpty();
    assertThat(RowComparison.difference(column("a", "b"), column("b", "a"), true)).isPresent();
  }

  @Test
  void duplicatesCount() {
    assertThat(RowComparison.difference(column("a", "a", "b"), column("a", "b", "b"), false))
        .isPresent();
  }

  @Test
  void nullIsNotItsName() {
    assertThat(RowComparison.difference(column((Object) null), column("NULL"), false)).isPresent();
  }

  @Test
  void onlyFloatingPointHasATolerance() {
    assertThat(RowComparison.difference(column(0.1 + 0.2), column(0.3), false)).isEmpty();
    assertThat(RowComparison.difference(column(0.301), column(0.3), false)).isPresent();
    assertThat(RowComparison.difference(column("0.30000000000000004"), column("0.3"), false))
        .isPresent();
  }

  private static ResultRows column(Object... values) {
    return new ResultRows(
        List.of("c"), Arrays.stream(values).map(Collections::singletonList).toList());
  }
}
