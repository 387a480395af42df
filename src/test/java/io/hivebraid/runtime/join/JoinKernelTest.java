package io.hivebraid.runtime.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Numbering;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.data.Renumbering;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joins rows of a key and a value on the key, where the left value is the less. */
class JoinKernelTest {
  private static final List<TypeInfo> TYPES =
      List.of(TypeInfoFactory.longTypeInfo, TypeInfoFactory.longTypeInfo);
  private static final long ROOMY = 1 << 28;
  private static final long CRAMPED = 8_000;

  @TempDir File directory;
  private int heartbeats;
  private int numberedColumns;
  private int streamingPort = -1;

  @ParameterizedTest
  @EnumSource
  void agreesWithNestedLoops(JoinLink.Type type) throws Exception {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      int keys = 1 + random.nextInt(20);
      List<Long[]> left = rows(random, keys);
      List<Long[]> right = rows(random, keys);
      streamingPort = seed % 3 - 1;
      assertThat(join(type, left, right, seed % 2 == 0 ? ROOMY : CRAMPED))
          .as("seed " + seed)
          .isEqualTo(nestedLoops(type, left, right));
    }
    assertThat(numberedColumns > 0).isEqualTo(type.outputsPairs());
  }

  /** The kernel beats for each batch of pairs that it tests, so the beats count its work. */
  @ParameterizedTest
  @EnumSource(names = {"SEMI", "RIGHT_SEMI"})
  void aSemiJoinStopsAtTheFirstMatch(JoinLink.Type type) throws Exception {
    List<Long[]> left = Collections.nCopies(5_000, new Long[] {1L, 0L});
    List<Long[]> right = Collections.nCopies(5_000, new Long[] {1L, 1L});
    assertThat(join(type, left, right, ROOMY)).hasSize(5_000);
    // All 25 million pairs would take 24,000 batches.
    assertThat(heartbeats).isLessThan(100);
  }

  private static List<Long[]> rows(Random random, int keys) {
    Function<Integer, Long> value =
        bound -> random.nextInt(10) == 0 ? null : (Long) (long) random.nextInt(bound);
    return Stream.generate(() -> new Long[] {value.apply(keys), value.apply(30)})
        .limit(random.nextInt(1 << random.nextInt(9)))
        .toList();
  }

  private static List<String> nestedLoops(
      JoinLink.Type type, List<Long[]> left, List<Long[]> right) {
    List<String> results = new ArrayList<>();
    for (Long[] one : left) {
      List<Long[]> partners = right.stream().filter(other -> match(one, other)).toList();
      if (type.outputsPairs()) {
        partners.forEach(other -> results.add(one[1] + " " + other[1]));
      }
      if (standsAlone(type.left, !partners.isEmpty())) {
        results.add(one[1] + " null");
      }
    }
    for (Long[] other : right) {
      if (standsAlone(type.right, left.stream().anyMatch(one -> match(one, other)))) {
        results.add("null " + other[1]);
      }
    }
    return results.stream().sorted().toList();
  }

  private static boolean match(Long[] one, Long[] other) {
    return one[0] != null
        && one[0].equals(other[0])
        && one[1] != null
        && other[1] != null
        && one[1] < other[1];
  }

  private static boolean standsAlone(JoinLink.Unpaired unpaired, boolean matched) {
    return unpaired == (matched ? JoinLink.Unpaired.MATCHED : JoinLink.Unpaired.UNMATCHED);
  }

  private List<String> join(JoinLink.Type type, List<Long[]> left, List<Long[]> right, long budget)
      throws Exception {
    int[] values = {1, 3};
    JoinSide side = new JoinSide(new int[] {0}, JoinSide.NO_FILTER, TYPES);
    JoinLink link = new JoinLink(type, side, side, new boolean[1], new int[] {1, 3, 0, 2});
    Schema tested = new Schema(List.of("one", "other"), TYPES);
    ExprNodeDesc less =
        ExprNodeGenericFuncDesc.newInstance(
            new GenericUDFOPLessThan(), List.of(tested.column(0), tested.column(1)));
    link.require(new Condition(less, tested), values);
    List<String> results = new ArrayList<>();
    try (Workspace space =
        new Workspace(
            budget, () -> File.createTempFile("spill", null, directory), () -> heartbeats++)) {
      Kernel kernel = new JoinChainKernel(List.of(link), space, new Configuration(false));
      List<Rows> inputs = List.of(store(left, space), store(right, space));
      ChunkSink grouping = groupingByEachColumn();
      ChunkSink out =
          rows -> {
            grouping.accept(rows);
            for (int row = 0; row < rows.size(); row++) {
              results.add(value(rows.column(0), row) + " " + value(rows.column(1), row));
            }
          };
      if (streamingPort < 0) {
        kernel.run(inputs, out);
      } else {
        Pipe pipe = kernel.open(inputs, streamingPort, out);
        inputs.get(streamingPort).forEach(pipe);
        pipe.finish();
      }
    }
    return results.stream().sorted().toList();
  }

  /**
   * Checks that the join's numbers lead an aggregate to the groups that it would find by itself.
   */
  private ChunkSink groupingByEachColumn() {
    List<KeyTable> alone = Stream.generate(() -> new KeyTable(1)).limit(4).toList();
    List<Renumbering> helped =
        Stream.generate(() -> new Renumbering(new KeyTable(1)::add)).limit(4).toList();
    return rows -> {
      for (int column = 0; column < rows.width(); column++) {
        int[] key = {column};
        Numbering numbering = Numbering.of(rows, key);
        numberedColumns += numbering == null ? 0 : 1;
        assertThat(helped.get(column).apply(rows, key, numbering))
            .isEqualTo(alone.get(column).add(rows, key));
      }
    };
  }

  private static Long value(Column column, int row) {
    return column.isNull(row) ? null : ((LongColumn) column).get(row);
  }

  private static Rows store(List<Long[]> rows, Workspace space) throws HiveException {
    LongColumn[] columns = {new LongColumn(0), new LongColumn(0)};
    for (Long[] row : rows) {
      for (int i = 0; i < columns.length; i++) {
        if (row[i] == null) {
          columns[i].addNull();
        } else {
          columns[i].add(row[i]);
        }
      }
    }
    RowStore store = space.newStore();
    new Chunk(columns, rows.size())
        .emit(IntStream.range(0, rows.size()).toArray(), 0, rows.size(), store);
    return store;
  }
}
