package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The plan of a partial aggregate that a Mux runs in place of Hive's. Its row is Hive's: the keys,
 * among them the number of the grouping set if there are any, and then the partial results.
 */
public final class PartialAggregateDesc implements Reduction {
  private static final long serialVersionUID = 1L;

  private final Schema input;
  private final int[] keys;
  private final int setPosition;
  private final long[] sets;
  private final ArrayList<Call> calls;
  private final int[] output;
  private final String summary;

  /**
   * A partial aggregate.
   *
   * @param keys the input's column for each key; anything for the number of the set
   * @param setPosition where that number stands among the keys, or -1
   * @param sets for each set, a bit for each earlier key that it blanks, the first key's highest
   * @param output the columns of its row that are sent
   */
  public PartialAggregateDesc(
      Schema input,
      int[] keys,
      int setPosition,
      long[] sets,
      List<Call> calls,
      int[] output,
      String summary) {
    this.input = input;
    this.keys = keys.clone();
    this.setPosition = setPosition;
    this.sets = sets.clone();
    this.calls = new ArrayList<>(calls);
    this.output = output.clone();
    this.summary = summary;
  }

  /** For EXPLAIN. */
  public String summary() {
    return summary;
  }

  @Override
  public List<TypeInfo> inputTypes() {
    return input.types();
  }

  /** Whether a set blanks all keys, and so has a row even if the input has none. */
  public boolean hasGrandTotal() {
    return setPosition > 0 && ArrayUtils.contains(sets, grandTotal());
  }

  private long grandTotal() {
    return (1L << setPosition) - 1;
  }

  @Override
  public Pipe open(long memory, Configuration conf, ChunkSink out) throws HiveException {
    List<Accumulator.Factory> functions = new ArrayList<>();
    for (Call call : calls) {
      // Only a state that is asked to shrink needs a workspace.
      functions.add(call.open(input, null, conf));
    }
    Codec[] codecs = Codec.of(input.types());
    List<Pipe> combiners = new ArrayList<>();
    List<GroupNumbers> numbered = new ArrayList<>();
    List<Long> finestFirst = Arrays.asList(ArrayUtils.toObject(sets));
    finestFirst.sort(Comparator.comparingInt(Long::bitCount));
    for (long set : finestFirst) {
      int[] kept =
          IntStream.range(0, keys.length)
              .filter(key -> keeps(set, key))
              .map(key -> keys[key])
              .toArray();
      numbered.add(new GroupNumbers(kept, numbered));
      combiners.add(
          new Combiner(
              numbered.get(numbered.size() - 1),
              functions,
              memory / sets.length,
              groups -> out.accept(widen(groups, set, codecs))));
    }
    return new Pipe() {
      private boolean isEmpty = true;

      @Override
      public void accept(Chunk rows) throws HiveException {
        isEmpty = false;
        for (Pipe combiner : combiners) {
          combiner.accept(rows);
        }
      }

      @Override
      public void finish() throws HiveException {
        for (Pipe combiner : combiners) {
          combiner.finish();
        }
        if (isEmpty && hasGrandTotal()) {
          totalOfNothing(functions, codecs, out);
        }
      }
    };
  }

  private void totalOfNothing(List<Accumulator.Factory> functions, Codec[] codecs, ChunkSink out)
      throws HiveException {
    GroupStates states = new GroupStates(functions);
    states.add(
        new Chunk(Arrays.stream(codecs).map(codec -> codec.newColumn(0)).toArray(Column[]::new), 0),
        new int[0],
        1);
    Column[] distinctKeys =
        IntStream.range(setPosition + 1, keys.length)
            .mapToObj(key -> codecs[keys[key]].newColumn(0).nulls(1))
            .toArray(Column[]::new);
    states.emit(
        new Chunk(distinctKeys, 1), total -> out.accept(widen(total, grandTotal(), codecs)));
  }

  private boolean keeps(long set, int column) {
    return column > setPosition
        || column < setPosition && (set >>> setPosition - 1 - column & 1) == 0;
  }

  /** The output for some groups, which have only the keys that their set keeps. */
  private Chunk widen(Chunk groups, long set, Codec[] codecs) {
    Column[] row = new Column[keys.length + calls.size()];
    for (int column = 0, next = 0; column < row.length; column++) {
      if (keeps(set, column)) {
        row[column] = groups.column(next++);
      } else if (column == setPosition) {
        long[] numbers = new long[groups.size()];
        Arrays.fill(numbers, set);
        row[column] = new LongColumn(numbers, numbers.length);
      } else {
        row[column] = codecs[keys[column]].newColumn(0).nulls(groups.size());
      }
    }
    return new Chunk(row, groups.size()).project(output);
  }
}
