package io.hivebraid.runtime.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.RowStore;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins inputs of one column, the key. */
class JoinChainKernelTest {
  private static final long ROOMY = 1 << 28;
  private static final List<JoinLink.Type> TYPES =
      Stream.of(JoinLink.Type.values()).filter(type -> type != JoinLink.Type.RIGHT_SEMI).toList();

  @TempDir File directory;
  private int heartbeats;
  private long spilledBytes;

  @Test
  void anyChainAgreesWithNestedLoops() throws Exception {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      boolean nullSafe = random.nextBoolean();
      List<List<Long>> inputs = new ArrayList<>(List.of(keys(random)));
      List<JoinLink> links = new ArrayList<>();
      List<List<Long>> expected = inputs.get(0).stream().map(Collections::singletonList).toList();
      for (int port = 1, ports = 3 + random.nextInt(2); port < ports; port++) {
        inputs.add(keys(random));
        links.add(
            link(TYPES.get(random.nextInt(TYPES.size())), port, random.nextInt(port), nullSafe));
        expected = nestedLoops(links.get(port - 1), expected, inputs.get(port));
      }
      assertThat(join(links, inputs, seed % 3 - 1, seed % 10 == 0 ? 600 : ROOMY))
          .as("seed " + seed)
          .isEqualTo(expected.stream().map(List::toString).sorted().toList());
    }
  }

  /** The kernel beats for each batch of pairs that it makes, so the beats count its work. */
  @Test
  void noPairsAreMadeForAKeyThatALaterInputLacks() throws Exception {
    List<Long> hot = new ArrayList<>(Collections.nCopies(5000, 0L));
    hot.add(1L);
    List<JoinLink> links =
        List.of(link(JoinLink.Type.INNER, 1, 0, false), link(JoinLink.Type.INNER, 2, 0, false));
    assertThat(join(links, List.of(hot, hot, List.of(1L, 2L)), -1, ROOMY))
        .containsExactly("[1, 1, 1]");
    assertThat(heartbeats).isLessThan(200);
  }

  @Test
  void aHotKeyOfBothSidesIsNotSpilledAgain() throws Exception {
    List<Long> keys =
        LongStream.range(0, 20_000).map(n -> n % 10 == 0 ? n << 44 : 0).boxed().toList();
    assertThat(
            join(List.of(link(JoinLink.Type.SEMI, 1, 0, false)), List.of(keys, keys), -1, 100_000))
        .hasSameSizeAs(keys);
    assertThat(spilledBytes).isBetween(1L, 2L * keys.size() * Long.BYTES * 11 / 10);
  }

  private static List<Long> keys(Random random) {
    return random
        .ints(random.nextInt(8), 0, 5)
        .mapToObj(n -> n == 4 ? null : (Long) (long) n)
        .toList();
  }

  /** Joins a port to those before it, on the key of one of them. */
  private static JoinLink link(JoinLink.Type type, int port, int leftPort, boolean nullSafe) {
    List<TypeInfo> types = Collections.nCopies(port, TypeInfoFactory.longTypeInfo);
    return new JoinLink(
        type,
        new JoinSide(new int[] {leftPort}, JoinSide.NO_FILTER, types),
        new JoinSide(new int[] {0}, JoinSide.NO_FILTER, types.subList(0, 1)),
        new boolean[] {nullSafe},
        IntStream.rangeClosed(0, port).toArray());
  }

  private static List<List<Long>> nestedLoops(
      JoinLink link, List<List<Long>> left, List<Long> right) {
    List<List<Long>> results = new ArrayList<>();
    for (List<Long> row : left) {
      List<Long> partners = right.stream().filter(key -> matches(link, row, key)).toList();
      if (link.type.outputsPairs()) {
        partners.forEach(key -> results.add(with(row, key)));
      }
      if (link.type.left
          == (partners.isEmpty() ? JoinLink.Unpaired.UNMATCHED : JoinLink.Unpaired.MATCHED)) {
        results.add(with(row, null));
      }
    }
    for (Long key : right) {
      if (link.type.right == JoinLink.Unpaired.UNMATCHED
          && left.stream().noneMatch(row -> matches(link, row, key))) {
        results.add(with(Collections.nCopies(link.left.types.size(), null), key));
      }
    }
    return results;
  }

  private static boolean matches(JoinLink link, List<Long> row, Long key) {
    return Objects.equals(row.get(link.left.keys[0]), key) && (key != null || link.nullSafe[0]);
  }

  private static List<Long> with(List<Long> row, Long last) {
    List<Long> longer = new ArrayList<>(row);
    longer.add(last);
    return longer;
  }

  private List<String> join(
      List<JoinLink> links, List<List<Long>> keys, int streamingPort, long budget)
      throws Exception {
    List<String> results = new ArrayList<>();
    ChunkSink out =
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            List<Long> values = new ArrayList<>();
            for (int i = 0; i < rows.width(); i++) {
              values.add(
                  rows.column(i).isNull(row) ? null : ((LongColumn) rows.column(i)).get(row));
            }
            results.add(values.toString());
          }
        };
    Workspace space =
        new Workspace(
            budget, () -> File.createTempFile("spill", null, directory), () -> heartbeats++);
    try (space) {
      List<Rows> inputs = new ArrayList<>();
      for (List<Long> input : keys) {
        inputs.add(store(input, space));
      }
      Kernel kernel = new JoinChainKernel(links, space, new Configuration(false));
      if (streamingPort < 0) {
        kernel.run(inputs, out);
      } else {
        Pipe pipe = kernel.open(inputs, streamingPort, out);
        inputs.get(streamingPort).forEach(pipe);
        pipe.finish();
      }
    }
    spilledBytes = space.spilledBytes();
    return results.stream().sorted().toList();
  }

  private static Rows store(List<Long> keys, Workspace space) throws HiveException {
    LongColumn column = new LongColumn(0);
    for (Long key : keys) {
      if (key == null) {
        column.addNull();
      } else {
        column.add(key);
      }
    }
    RowStore store = space.newStore();
    new Chunk(new Column[] {column}, keys.size())
        .emit(IntStream.range(0, keys.size()).toArray(), 0, keys.size(), store);
    return store;
  }
}
