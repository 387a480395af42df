package io.hivebraid.runtime.multiway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GridRouterTest {
  private static final JoinKeys TRIANGLE =
      new JoinKeys(new int[][][] {{{0}, {1}, {}}, {{}, {0}, {1}}, {{0}, {}, {1}}});
  private static final Grid.Zone ZONE =
      new Grid.Zone(new int[] {-1, -1, -1}, new int[] {2, 3, 5, 1, 1, 1});
  private static final Grid GRID = new Grid(TRIANGLE, new long[3][0], List.of(ZONE));

  private final GridRouter router = new GridRouter(GRID, 0, new int[0]);

  @Test
  void copiesARowAlongTheAttributeThatItLacks() {
    Chunk row = TestJoin.table(new long[] {7}, new long[] {8});

    assertThat(cellsOf(router.route(row, 30), 0)).hasSize(5);
    assertThat(router.replication()).isEqualTo(5);
  }

  @Test
  void sendsARowWithANullKeyNowhere() {
    Chunk rows = TestJoin.table(new long[] {7, 7}, new long[] {8, 8});
    ((LongColumn) rows.column(1)).setNull(0);
    Buckets routes = router.route(rows, 30);

    assertThat(cellsOf(routes, 0)).isEmpty();
    assertThat(cellsOf(routes, 1)).hasSize(5);
  }

  @Test
  void routesARowTheSameWhateverComesWithIt() {
    Chunk alone = TestJoin.table(new long[] {7}, new long[] {8});
    Chunk third = TestJoin.table(new long[] {1, 2, 7}, new long[] {3, 4, 8});

    assertThat(cellsOf(router.route(third, 30), 2)).isEqualTo(cellsOf(router.route(alone, 30), 0));
  }

  @Test
  void refusesAShuffleWithTooFewCells() {
    assertThatThrownBy(() -> router.route(TestJoin.table(new long[1], new long[1]), 29))
        .hasMessageContaining("30 cells");
  }

  @Test
  void refusesAHeavyKeyWithoutAZone() {
    assertThatThrownBy(() -> new Grid(TRIANGLE, new long[][] {{7}, {}, {}}, List.of(ZONE)))
        .hasMessageContaining("2 different zones");
  }

  private static List<Integer> cellsOf(Buckets routes, int row) {
    return IntStream.range(0, routes.count())
        .filter(
            cell ->
                Arrays.stream(
                        routes.rows(), routes.start(cell), routes.start(cell) + routes.size(cell))
                    .anyMatch(found -> found == row))
        .boxed()
        .toList();
  }
}
