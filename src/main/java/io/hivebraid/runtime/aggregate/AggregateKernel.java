package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.StreamingKernel;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Groups rows in a hash table as they come. Once the table is full its groups stay, and only the
 * rows of other groups are stored, in pieces that are aggregated afterwards. Either way a group
 * sees its rows in the order in which they came.
 */
final class AggregateKernel implements StreamingKernel {
  private final int[] keys;
  private final int outputKeys;
  private final List<Accumulator.Factory> functions;
  private final Workspace workspace;
  private final Partitions.Purpose purpose;

  AggregateKernel(
      int[] keys,
      int outputKeys,
      List<Accumulator.Factory> functions,
      Workspace workspace,
      Partitions.Purpose purpose) {
    this.keys = keys;
    this.outputKeys = outputKeys;
    this.functions = functions;
    this.workspace = workspace;
    this.purpose = purpose;
  }

  @Override
  public Pipe open(ChunkSink out) throws HiveException {
    return new Table(0, out);
  }

  private final class Table implements Pipe {
    private final int depth;
    private final ChunkSink out;
    private final Workspace.Lease lease = workspace.newLease();
    private final List<Accumulator> states = new ArrayList<>();
    private KeyTable groups = new KeyTable(keys.length);

    /** Null while the table takes new groups. */
    private Partitions overflow;

    Table(int depth, ChunkSink out) throws HiveException {
      this.depth = depth;
      this.out = out;
      for (Accumulator.Factory function : functions) {
        states.add(function.create());
      }
    }

    @Override
    public void accept(Chunk rows) throws HiveException {
      if (overflow == null) {
        add(rows, groups.add(rows, keys));
      } else {
        addOrStore(rows);
      }
      long bytes = bytes();
      // The last quarter is for states that grow, such as the greatest of some strings.
      if (overflow == null && bytes > lease.limit() / 4 * 3) {
        overflow = new Partitions(workspace, 1, Partitions.mostPieces(workspace), purpose, depth);
        workspace.countSplit();
      }
      if (bytes > lease.limit()) {
        for (Accumulator state : states) {
          state.shrink();
        }
        bytes = bytes();
      }
      lease.hold(bytes);
    }

    private void addOrStore(Chunk rows) throws HiveException {
      int[] groupOf = groups.find(rows, keys);
      int[] pieceOf = overflow.piecesOf(rows, keys);
      int[] resident = new int[groupOf.length];
      int count = 0;
      for (int row = 0; row < groupOf.length; row++) {
        if (groupOf[row] != KeyTable.ABSENT) {
          pieceOf[row] = KeyTable.ABSENT;
          groupOf[count] = groupOf[row];
          resident[count++] = row;
        }
      }
      overflow.add(0, rows, pieceOf);
      if (count > 0 && !states.isEmpty()) {
        add(rows.keep(resident, count), Arrays.copyOf(groupOf, count));
      }
    }

    private void add(Chunk rows, int[] groupOf) throws HiveException {
      for (Accumulator state : states) {
        state.add(rows, groupOf, groups.size());
      }
    }

    private long bytes() {
      long bytes = groups.bytes();
      for (Accumulator state : states) {
        bytes += state.bytes();
      }
      return bytes;
    }

    @Override
    public void finish() throws HiveException {
      if (groups.size() > 0) {
        emit();
      }
      groups = null;
      states.clear();
      lease.close();
      if (overflow != null) {
        overflow.drain(
            piece -> {
              Table table = new Table(depth + 1, out);
              piece.get(0).forEach(table);
              piece.get(0).close();
              table.finish();
            });
      }
    }

    /** Outputs as many groups at a time as every function has results ready for. */
    private void emit() throws HiveException {
      Chunk keyRows = groups.keys();
      int step = Chunk.rowsOfWidth(keyRows.widestRow());
      Column[] ready = new Column[states.size()];
      int[] ends = new int[states.size()];
      for (int from = 0, count; from < groups.size(); from += count) {
        int most = Math.min(step, groups.size() - from);
        count = most;
        for (int i = 0; i < ready.length; i++) {
          if (ends[i] == from) {
            ready[i] = states.get(i).results(from, most);
            ends[i] += ready[i].size();
          }
          count = Math.min(count, ends[i] - from);
        }
        Column[] columns = new Column[outputKeys + ready.length];
        for (int i = 0; i < outputKeys; i++) {
          columns[i] = keyRows.column(i).range(from, count);
        }
        for (int i = 0; i < ready.length; i++) {
          columns[outputKeys + i] = ready[i].range(ready[i].size() - (ends[i] - from), count);
        }
        workspace.progress();
        out.accept(new Chunk(columns, count));
      }
    }
  }
}
