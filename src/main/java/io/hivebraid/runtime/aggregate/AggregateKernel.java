package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Splitter;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Groups a cell's rows in a hash table. If the groups outgrow the budget, it drops them, splits the
 * rows by key and starts again on each piece.
 */
final class AggregateKernel implements Kernel {
  private static final int SPLIT_SEED = 3;

  /** Removing duplicates may split rows that the grouping has split already. */
  private static final int DISTINCT_SPLIT_SEED = 4;

  private final int[] keys;
  private final List<Accumulator.Factory> functions;
  private final List<int[]> distinct;
  private final Workspace workspace;
  private final int seed;

  /**
   * A kernel.
   *
   * @param distinct for each function, the columns of its DISTINCT arguments, or null
   */
  AggregateKernel(
      int[] keys, List<Accumulator.Factory> functions, List<int[]> distinct, Workspace workspace) {
    this(keys, functions, distinct, workspace, SPLIT_SEED);
  }

  private AggregateKernel(
      int[] keys,
      List<Accumulator.Factory> functions,
      List<int[]> distinct,
      Workspace workspace,
      int seed) {
    this.keys = keys;
    this.functions = functions;
    this.distinct = distinct;
    this.workspace = workspace;
    this.seed = seed;
  }

  @Override
  public void run(List<Rows> inputs, ChunkSink out) throws HiveException {
    aggregate(inputs, 0, out);
  }

  private void aggregate(List<Rows> inputs, int depth, ChunkSink out) throws HiveException {
    // Half, since a table of distinct values may stand beside the table of groups.
    long budget = depth == Splitter.INDIVISIBLE ? Long.MAX_VALUE : workspace.stepBudget() / 2;
    if (inputs.get(0).count() > 0 && !aggregateInMemory(inputs.get(0), budget, out)) {
      Splitter.split(
          workspace,
          inputs,
          new int[][] {keys},
          seed,
          depth,
          (pieces, next) -> aggregate(pieces, next, out));
    }
  }

  /** Outputs nothing and returns false if the groups do not fit. */
  private boolean aggregateInMemory(Rows rows, long budget, ChunkSink out) throws HiveException {
    KeyTable groups = new KeyTable(keys.length);
    List<Accumulator> states = new ArrayList<>();
    for (Accumulator.Factory function : functions) {
      states.add(function.create());
    }
    Rows.Cursor cursor = rows.cursor();
    for (Chunk chunk = cursor.next(); chunk != null; chunk = cursor.next()) {
      int[] groupOf = groups.add(chunk, keys);
      for (int i = 0; i < states.size(); i++) {
        if (distinct.get(i) == null) {
          states.get(i).add(chunk, groupOf, groups.size());
        }
      }
      if (groups.size() > 1 && bytes(groups, states) > budget) {
        return false;
      }
    }
    for (int i = 0; i < states.size(); i++) {
      if (distinct.get(i) != null) {
        addDistinct(rows, distinct.get(i), groups, states.get(i));
      }
    }
    emit(groups, states, out);
    return true;
  }

  private void addDistinct(Rows rows, int[] arguments, KeyTable groups, Accumulator state)
      throws HiveException {
    int[] both = IntStream.concat(Arrays.stream(keys), Arrays.stream(arguments)).toArray();
    // Puts each column back at its own position; the positions between them are never read.
    int[] back = new int[Arrays.stream(both).max().getAsInt() + 1];
    for (int i = 0; i < both.length; i++) {
      back[both[i]] = i;
    }
    new AggregateKernel(
            both, Collections.emptyList(), Collections.emptyList(), workspace, DISTINCT_SPLIT_SEED)
        .run(
            Collections.singletonList(rows),
            unique -> {
              Chunk chunk = unique.project(back);
              state.add(chunk, groups.find(chunk, keys), groups.size());
            });
  }

  private void emit(KeyTable groups, List<Accumulator> states, ChunkSink out) throws HiveException {
    Chunk keyRows = groups.keys();
    int step = Chunk.rowsOfWidth(keyRows.widestRow() + bytes(groups, states) / groups.size());
    int[] rows = new int[step];
    for (int from = 0; from < groups.size(); from += step) {
      int count = Math.min(step, groups.size() - from);
      for (int i = 0; i < count; i++) {
        rows[i] = from + i;
      }
      Chunk some = keyRows.select(rows, 0, count);
      Column[] columns = new Column[keys.length + states.size()];
      for (int i = 0; i < columns.length; i++) {
        columns[i] =
            i < keys.length ? some.column(i) : states.get(i - keys.length).results(from, count);
      }
      workspace.progress();
      out.accept(new Chunk(columns, count));
    }
  }

  private static long bytes(KeyTable groups, List<Accumulator> states) {
    long bytes = groups.bytes();
    for (Accumulator state : states) {
      bytes += state.bytes();
    }
    return bytes;
  }
}
