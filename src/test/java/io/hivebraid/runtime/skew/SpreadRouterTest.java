package io.hivebraid.runtime.skew;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;

/** Rows are a key and a value. Keys 0 and 1 are hot. */
class SpreadRouterTest {
  private static final int CELLS = 12;
  private static final int[] KEY = {0};

  @Test
  void cellsDoNotDependOnTheOrderOfRowsOrOnTheirChunks() throws HiveException {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      HotKeys hot = hotKeys(random);
      List<List<Long>> rows = rows(random, 3000);
      List<List<List<Long>>> first = route(hot, 0, rows, 1 + random.nextInt(2000));
      Collections.shuffle(rows, random);

      assertThat(route(hot, 0, rows, 1 + random.nextInt(2000))).as("seed " + seed).isEqualTo(first);
    }
  }

  @Test
  void rowsThatAreAllAlikeAreSpreadEvenly() throws HiveException {
    HotKeys hot = new HotKeys(chunk(List.of(List.of(0L))), new int[][] {{CELLS, 1}}, CELLS);
    for (List<Long> row : List.of(List.of(0L, 5L), Arrays.asList(null, 5L))) {
      assertThat(route(hot, 0, Collections.nCopies(100 * CELLS, row), 70))
          .allMatch(cell -> cell.size() == 100);
    }
  }

  /** Each cell is joined by itself, and pads only the rows that are not further copies. */
  @Test
  void theCellsOfAFullOuterJoinAddUpToTheWhole() throws HiveException {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      HotKeys hot = hotKeys(random);
      List<List<Long>> left = rows(random, 1 << random.nextInt(7));
      List<List<Long>> right = rows(random, 1 << random.nextInt(7));
      List<List<List<Long>>> leftCells = route(hot, 0, left, 20);
      List<List<List<Long>>> rightCells = route(hot, 1, right, 20);
      List<String> joined = new ArrayList<>();
      for (int cell = 0; cell < CELLS; cell++) {
        List<List<Long>> one = leftCells.get(cell);
        List<List<Long>> other = rightCells.get(cell);
        joined.addAll(join(one, copies(hot, 0, one, cell), other, copies(hot, 1, other, cell)));
      }
      List<String> whole = join(left, new boolean[left.size()], right, new boolean[right.size()]);
      Collections.sort(joined);
      Collections.sort(whole);

      assertThat(joined).as("seed " + seed).isEqualTo(whole);
    }
  }

  private static boolean[] copies(HotKeys hot, int port, List<List<Long>> rows, int cell) {
    boolean[] copies = new boolean[rows.size()];
    if (!rows.isEmpty()) {
      hot.copyTest(port, KEY).mark(chunk(rows), cell, copies);
    }
    return copies;
  }

  private static List<String> join(
      List<List<Long>> left, boolean[] leftDone, List<List<Long>> right, boolean[] rightDone) {
    List<String> joined = new ArrayList<>();
    for (int i = 0; i < leftDone.length; i++) {
      for (int j = 0; j < rightDone.length; j++) {
        if (left.get(i).get(0) != null && left.get(i).get(0).equals(right.get(j).get(0))) {
          joined.add(left.get(i) + " " + right.get(j));
          leftDone[i] = true;
          rightDone[j] = true;
        }
      }
    }
    IntStream.range(0, leftDone.length)
        .filter(i -> !leftDone[i])
        .forEach(i -> joined.add(left.get(i) + " -"));
    IntStream.range(0, rightDone.length)
        .filter(j -> !rightDone[j])
        .forEach(j -> joined.add("- " + right.get(j)));
    return joined;
  }

  private static HotKeys hotKeys(Random random) {
    int[][] slices = new int[2][];
    Arrays.setAll(slices, key -> new int[] {1 + random.nextInt(4), 1 + random.nextInt(3)});
    return new HotKeys(chunk(List.of(List.of(0L), List.of(1L))), slices, CELLS);
  }

  private static List<List<Long>> rows(Random random, int most) {
    int values = 1 << random.nextInt(12);
    Function<Integer, Long> draw =
        bound -> random.nextInt(8) == 0 ? null : (Long) (long) random.nextInt(bound);
    return Stream.generate(() -> Arrays.asList(draw.apply(4), draw.apply(values)))
        .limit(random.nextInt(most))
        .collect(Collectors.toList());
  }

  /** The rows of each cell, sorted. */
  private static List<List<List<Long>>> route(
      HotKeys hot, int port, List<List<Long>> rows, int chunkRows) throws HiveException {
    List<List<List<Long>>> cells =
        Stream.<List<List<Long>>>generate(ArrayList::new).limit(CELLS).toList();
    Pipe router =
        new SpreadRouter(hot, port, KEY, KEY, null)
            .open(
                CELLS,
                (sent, buckets) -> {
                  for (int cell = 0; cell < CELLS; cell++) {
                    for (int i = buckets.start(cell); i < buckets.start(cell + 1); i++) {
                      int row = buckets.rows()[i];
                      cells
                          .get(cell)
                          .add(
                              Arrays.asList(
                                  value(sent.column(0), row), value(sent.column(1), row)));
                    }
                  }
                });
    for (List<List<Long>> part : Lists.partition(rows, chunkRows)) {
      router.accept(chunk(part));
    }
    router.finish();
    cells.forEach(cell -> cell.sort(Comparator.comparing(Object::toString)));
    return cells;
  }

  private static Long value(Column column, int row) {
    return column.isNull(row) ? null : ((LongColumn) column).get(row);
  }

  private static Chunk chunk(List<List<Long>> rows) {
    LongColumn[] columns = new LongColumn[rows.get(0).size()];
    Arrays.setAll(columns, i -> new LongColumn(0));
    for (List<Long> row : rows) {
      for (int i = 0; i < columns.length; i++) {
        if (row.get(i) == null) {
          columns[i].addNull();
        } else {
          columns[i].add(row.get(i));
        }
      }
    }
    return new Chunk(columns, rows.size());
  }
}
