package io.hivebraid.runtime.multiway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultiwayKernelTest {
  private static final int[] NONE = {};
  private static final JoinKeys TRIANGLE =
      new JoinKeys(new int[][][] {{{0}, {1}, NONE}, {NONE, {0}, {1}}, {{0}, NONE, {1}}});
  private static final JoinKeys CHAIN =
      new JoinKeys(new int[][][] {{{0}, NONE}, {{0}, {1}}, {NONE, {0}}});
  private static final long ROOMY = 1 << 28;

  @TempDir File directory;
  private int heartbeats;

  @ParameterizedTest
  @ValueSource(longs = {ROOMY, 24_000, 6_000})
  void agreesWithNestedLoops(long budget) throws Exception {
    int withResults = 0;
    for (int seed = 0; seed < 150; seed++) {
      TestJoin join = TestJoin.random(new Random(seed));
      List<Long> expected = join.expected();
      assertThat(results(join, workspace(budget))).as("seed " + seed).isEqualTo(expected);
      withResults += expected.isEmpty() ? 0 : 1;
    }
    assertThat(withResults).isGreaterThan(75);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void anyGridMakesEachResultExactlyOnce() throws Exception {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      TestJoin join = TestJoin.random(random);
      Grid grid = randomGrid(join, random);
      List<Buckets> routes = new ArrayList<>();
      for (int input = 0; input < join.inputs().size(); input++) {
        GridRouter router = new GridRouter(grid, input, new int[] {join.numberColumn(input)});
        routes.add(router.route(join.inputs().get(input), grid.cells()));
      }
      List<Long> results = new ArrayList<>();
      for (int cell = 0; cell < grid.cells(); cell++) {
        List<Chunk> inputs = new ArrayList<>();
        for (Buckets route : routes) {
          Chunk all = join.inputs().get(inputs.size());
          inputs.add(all.select(route.rows(), route.start(cell), route.size(cell)));
        }
        results.addAll(results(new TestJoin(join.keys(), inputs), workspace(ROOMY)));
      }
      results.sort(null);
      assertThat(results).as("seed " + seed).isEqualTo(join.expected());
    }
  }

  @Test
  void anOversizedCellBecomesASubGrid() throws Exception {
    Random random = new Random(1);
    Chunk edges =
        TestJoin.table(random.longs(1500, 0, 200).toArray(), random.longs(1500, 0, 200).toArray());
    TestJoin join = new TestJoin(TRIANGLE, List.of(edges, edges, edges));
    Workspace workspace = workspace(100_000);

    assertThat(results(join, workspace)).isNotEmpty().isEqualTo(join.expected());
    assertThat(workspace.spills()).isGreaterThan(join.inputs().size());
  }

  @Test
  void oneHotKeyStreamsFromDisk() throws Exception {
    Chunk hot = TestJoin.table(new long[4000]);
    Chunk links = TestJoin.table(new long[] {0, 0, 1}, new long[] {0, 5, 0});
    TestJoin join = new TestJoin(CHAIN, List.of(hot, links, TestJoin.table(new long[30])));
    Workspace workspace = workspace(40_000);

    assertThat(results(join, workspace)).hasSize(4000 * 30).isEqualTo(join.expected());
    assertThat(workspace.spills()).isPositive();
  }

  /** The kernel beats for each million steps, so the beats count its work. */
  @Test
  void doesNotEnumerateThePairsOfAHub() throws Exception {
    int spokes = 50_000;
    long[] from =
        LongStream.range(0, 2 * spokes).map(i -> i < spokes ? 0 : i - spokes + 1).toArray();
    long[] to = LongStream.range(0, 2 * spokes).map(i -> i < spokes ? i + 1 : 0).toArray();
    Chunk star = TestJoin.table(from, to);

    assertThat(results(new TestJoin(TRIANGLE, List.of(star, star, star)), workspace(ROOMY)))
        .isEmpty();
    // Every pairwise join has 2.5 billion rows; reading the inputs alone beats about 300 times.
    assertThat(heartbeats).isLessThan(400);
  }

  @Test
  void countsResultsThatHaveNoColumns() throws Exception {
    Chunk keys = TestJoin.table(new long[70], new long[70]);
    long[] count = {0};
    run(
        new TestJoin(CHAIN, List.of(keys, keys, keys)),
        new OutputColumns(NONE, NONE),
        workspace(ROOMY),
        rows -> count[0] += rows.size());

    assertThat(count[0]).isEqualTo(70 * 70 * 70);
  }

  @Test
  void cutsChunksOfWideRowsShort() throws Exception {
    BytesColumn text = new BytesColumn(1);
    text.add(new byte[50_000], 0, 50_000);
    Chunk key = TestJoin.table(new long[1], new long[1]);
    Chunk wide = new Chunk(new Column[] {key.column(0), text}, 1);
    List<Chunk> chunks = new ArrayList<>();
    run(
        new TestJoin(CHAIN, List.of(wide, key, TestJoin.table(new long[100]))),
        new OutputColumns(new int[] {0}, new int[] {1}),
        workspace(ROOMY),
        chunks::add);

    assertThat(chunks.stream().mapToInt(Chunk::size).sum()).isEqualTo(100);
    assertThat(chunks).allMatch(chunk -> chunk.bytes() <= Chunk.BYTES);
  }

  @Test
  void stopsInTheMiddleOfAResultWhenCancelled() {
    Chunk keys = TestJoin.table(new long[1000], new long[1000]);
    TestJoin join = new TestJoin(CHAIN, List.of(keys, keys, keys));
    int[] chunks = {0};
    Workspace workspace =
        new Workspace(
            ROOMY,
            () -> new File(directory, "unused"),
            () -> {
              if (chunks[0] == 3) {
                throw new HiveException("cancelled");
              }
            });

    assertThatThrownBy(() -> run(join, join.rowNumbers(), workspace, rows -> chunks[0]++))
        .hasMessage("cancelled");
  }

  private static Grid randomGrid(TestJoin join, Random random) {
    JoinKeys keys = join.keys();
    long[][] heavyKeys = new long[keys.attributes()][0];
    long[] values = LongStream.range(0, random.nextInt(3)).toArray();
    heavyKeys[0] =
        Grid.names(
            new Chunk(new Column[] {new LongColumn(values, values.length)}, values.length),
            new int[] {0});
    List<Grid.Zone> zones = new ArrayList<>();
    for (int number = Grid.ORDINARY; number < heavyKeys[0].length; number++) {
      int[] heavy = IntStream.generate(() -> Grid.ORDINARY).limit(keys.attributes()).toArray();
      heavy[0] = number;
      int[] shares = IntStream.generate(() -> 1).limit(keys.attributes() + keys.inputs()).toArray();
      random.ints(3, 0, shares.length).forEach(d -> shares[d] = 1 + random.nextInt(3));
      zones.add(new Grid.Zone(heavy, shares));
    }
    return new Grid(keys, heavyKeys, zones);
  }

  private Workspace workspace(long budget) {
    return new Workspace(
        budget, () -> File.createTempFile("spill", null, directory), () -> heartbeats++);
  }

  private static List<Long> results(TestJoin join, Workspace workspace) throws HiveException {
    List<Long> results = new ArrayList<>();
    run(
        join,
        join.rowNumbers(),
        workspace,
        rows -> {
          assertThat(rows.size()).isBetween(1, Chunk.ROWS);
          TestJoin.collect(rows, results);
        });
    results.sort(null);
    return results;
  }

  private static void run(TestJoin join, OutputColumns columns, Workspace workspace, ChunkSink out)
      throws HiveException {
    List<RowStore> stores = new ArrayList<>();
    for (Chunk input : join.inputs()) {
      RowStore store = workspace.newStore();
      input.emit(IntStream.range(0, input.size()).toArray(), 0, input.size(), store);
      stores.add(store);
    }
    new MultiwayKernel(join.keys(), columns, workspace).run(new ArrayList<Rows>(stores), out);
    for (RowStore store : stores) {
      store.close();
    }
  }
}
