package io.hivebraid.multiway.shares;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.multiway.Grid;
import io.hivebraid.runtime.multiway.GridRouter;
import io.hivebraid.runtime.multiway.JoinKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans grids for self-joins of a power-law graph, and counts the rows that each reducer gets. */
class GridPlannerTest {
  private static final int REDUCERS = 16;
  private static final int NODES = 20_000;
  private static final int EDGES = 100_000;

  /** About the lightest key that a KLL histogram shows. */
  private static final double VISIBLE = 0.04;

  private enum Shape {
    TRIANGLE(new int[][][] {{{0}, {1}, {}}, {{}, {0}, {1}}, {{0}, {}, {1}}}),
    CHAIN(new int[][][] {{{1}, {}}, {{0}, {1}}, {{}, {0}}});

    final int[][][] columns;

    Shape(int[][][] columns) {
      this.columns = columns;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TRIANGLE, 1.0", "TRIANGLE, 1.2", "TRIANGLE, 1.5", "TRIANGLE, 2.0",
    "CHAIN, 1.0", "CHAIN, 1.2", "CHAIN, 1.5", "CHAIN, 2.0"
  })
  void theFullestReducerGetsAtMostTwiceTheMean(Shape shape, double exponent) {
    Chunk edges = graph(exponent);
    LongSummaryStatistics loads = loads(plan(shape, heavyKeys(shape, edges), 2 * REDUCERS), edges);

    assertThat((double) loads.getMax()).isLessThanOrEqualTo(2 * loads.getAverage());
  }

  @Test
  void zonesRelieveTheReducerThatAHeavyKeyWouldFill() {
    Chunk edges = graph(2.0);
    LongSummaryStatistics plain = loads(plan(Shape.CHAIN, List.of(), REDUCERS), edges);
    LongSummaryStatistics zoned =
        loads(plan(Shape.CHAIN, heavyKeys(Shape.CHAIN, edges), 2 * REDUCERS), edges);

    assertThat((double) plain.getMax()).isGreaterThan(2 * plain.getAverage());
    assertThat(zoned.getMax()).isLessThan(plain.getMax() * 2 / 3);
  }

  @Test
  void aKeyThatFitsItsCellGetsNoZone() {
    SkewedKey light = new SkewedKey(0, 7, new double[] {0.02, 0, 0.02});

    assertThat(plan(Shape.TRIANGLE, List.of(light), 2 * REDUCERS).zones()).hasSize(1);
  }

  @Test
  void zonesKeepWithinTheCellsAllowed() {
    Grid grid = plan(Shape.CHAIN, heavyKeys(Shape.CHAIN, graph(2.0)), REDUCERS);

    assertThat(grid.zones()).hasSizeGreaterThan(1);
    assertThat(grid.cells()).isLessThanOrEqualTo(REDUCERS);
  }

  private static Grid plan(Shape shape, List<SkewedKey> heavyKeys, int mostCells) {
    JoinKeys keys = new JoinKeys(shape.columns);
    double[] distinct = new double[keys.attributes() + keys.inputs()];
    Arrays.fill(distinct, NODES);
    GridDemand demand = new GridDemand(keys, new double[] {EDGES, EDGES, EDGES}, distinct);
    return GridPlanner.plan(demand, heavyKeys, REDUCERS, mostCells);
  }

  /** Edges whose ends follow Zipf's law, each with a number of its own. */
  private static Chunk graph(double exponent) {
    double[] cumulative = new double[NODES];
    Arrays.setAll(cumulative, node -> Math.pow(node + 1, -exponent));
    Arrays.parallelPrefix(cumulative, Double::sum);
    Random random = new Random(1);
    Column[] columns = new Column[3];
    for (int end = 0; end < 2; end++) {
      long[] nodes =
          random
              .doubles(EDGES, 0, cumulative[NODES - 1])
              .mapToLong(point -> -Arrays.binarySearch(cumulative, point))
              .toArray();
      columns[end] = new LongColumn(nodes, EDGES);
    }
    columns[2] = new LongColumn(LongStream.range(0, EDGES).toArray(), EDGES);
    return new Chunk(columns, EDGES);
  }

  private static List<SkewedKey> heavyKeys(Shape shape, Chunk edges) {
    List<SkewedKey> keys = new ArrayList<>();
    for (int attribute = 0; attribute < shape.columns[0].length; attribute++) {
      for (long node = 1; node <= 1 / VISIBLE; node++) {
        double[] fractions = new double[shape.columns.length];
        for (int input = 0; input < fractions.length; input++) {
          for (int column : shape.columns[input][attribute]) {
            fractions[input] = fraction((LongColumn) edges.column(column), node);
          }
        }
        if (Arrays.stream(fractions).anyMatch(fraction -> fraction >= VISIBLE)) {
          Chunk value = new Chunk(new Column[] {new LongColumn(new long[] {node}, 1)}, 1);
          keys.add(new SkewedKey(attribute, Grid.names(value, new int[] {0})[0], fractions));
        }
      }
    }
    return keys;
  }

  private static double fraction(LongColumn column, long value) {
    return Arrays.stream(column.values()).filter(found -> found == value).count() / (double) EDGES;
  }

  private static LongSummaryStatistics loads(Grid grid, Chunk edges) {
    long[] loads = new long[REDUCERS];
    for (int input = 0; input < grid.keys().inputs(); input++) {
      Buckets cells = new GridRouter(grid, input, new int[] {0, 1, 2}).route(edges, grid.cells());
      for (int cell = 0; cell < cells.count(); cell++) {
        loads[cell % REDUCERS] += cells.size(cell);
      }
    }
    return Arrays.stream(loads).summaryStatistics();
  }
}
