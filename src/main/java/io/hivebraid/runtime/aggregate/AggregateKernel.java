package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.Numbering;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.data.Renumbering;
import io.hivebraid.runtime.step.StreamingKernel;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.Timers;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
    private GroupStates states;
    private KeyTable groups = new KeyTable(keys.length);
    private Renumbering renumbering = new Renumbering(groups::add);
    private final Object series = new Object();

    /** Null while the table takes new groups. */
    private Partitions overflow;

    Table(int depth, ChunkSink out) throws HiveException {
      this.depth = depth;
      this.out = out;
      states = new GroupStates(functions);
    }

    @Override
    public void accept(Chunk rows) throws HiveException {
      if (overflow == null) {
        long start = System.nanoTime();
        int[] groupOf = renumbering.apply(rows, keys, Numbering.of(rows, keys));
        workspace.timers().add(Timers.Phase.BUILD, start);
        // A join may read the same rows on the same key.
        Numbering numbering = new Numbering(series, groupOf, groups.size());
        Arrays.stream(keys).mapToObj(rows::column).forEach(numbering::mark);
        add(rows, groupOf);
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
        states.shrink();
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
      if (count > 0 && !functions.isEmpty()) {
        add(rows.keep(resident, count), Arrays.copyOf(groupOf, count));
      }
    }

    private void add(Chunk rows, int[] groupOf) throws HiveException {
      states.add(rows, groupOf, groups.size());
    }

    private long bytes() {
      return groups.bytes() + renumbering.bytes() + states.bytes();
    }

    @Override
    public void finish() throws HiveException {
      if (groups.size() > 0) {
        states.emit(
            groups.keys().project(IntStream.range(0, outputKeys).toArray()),
            rows -> {
              workspace.progress();
              out.accept(rows);
            });
      }
      groups = null;
      renumbering = null;
      states = null;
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
  }
}
