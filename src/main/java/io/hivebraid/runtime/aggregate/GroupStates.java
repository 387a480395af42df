package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The states of an aggregate's functions, for groups that are numbered from 0. */
final class GroupStates {
  private final List<Accumulator> states = new ArrayList<>();

  GroupStates(List<Accumulator.Factory> functions) throws HiveException {
    for (Accumulator.Factory function : functions) {
      states.add(function.create());
    }
  }

  /** Adds each row to its group. There are {@code groups} of them so far. */
  void add(Chunk rows, int[] groupOf, int groups) throws HiveException {
    for (Accumulator state : states) {
      state.add(rows, groupOf, groups);
    }
  }

  long bytes() {
    long bytes = 0;
    for (Accumulator state : states) {
      bytes += state.bytes();
    }
    return bytes;
  }

  void shrink() throws HiveException {
    for (Accumulator state : states) {
      state.shrink();
    }
  }

  /**
   * Outputs each group's row of {@code keys}, then its results: as many groups at a time as every
   * function has results ready for.
   */
  void emit(Chunk keys, ChunkSink out) throws HiveException {
    int step = Chunk.rowsOfWidth(keys.widestRow());
    Column[] ready = new Column[states.size()];
    int[] ends = new int[states.size()];
    for (int from = 0, count; from < keys.size(); from += count) {
      int most = Math.min(step, keys.size() - from);
      count = most;
      for (int i = 0; i < ready.length; i++) {
        if (ends[i] == from) {
          ready[i] = states.get(i).results(from, most);
          ends[i] += ready[i].size();
        }
        count = Math.min(count, ends[i] - from);
      }
      Column[] columns = new Column[keys.width() + ready.length];
      for (int i = 0; i < keys.width(); i++) {
        columns[i] = keys.column(i).range(from, count);
      }
      for (int i = 0; i < ready.length; i++) {
        columns[keys.width() + i] = ready[i].range(ready[i].size() - (ends[i] - from), count);
      }
      out.accept(new Chunk(columns, count));
    }
  }
}
