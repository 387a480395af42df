package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Hashes;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.RowsView;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Keeps the early links of a join from making pairs that a later one would drop. All links have one
 * key. If a later link drops unmatched left rows and its right side lacks some key, nothing comes
 * of the earlier ports' rows with that key: what they make has that key or, where padded, NULL.
 */
final class RequiredKeys implements AutoCloseable {
  private static final int SEED = -3;
  private static final int[] HASH = {0};

  private final List<JoinLink> links;
  private final Workspace.Lease lease;

  /** For each link, the hashes of its right side's keys; null if it sets no requirement. */
  private final KeyTable[] present;

  RequiredKeys(List<JoinLink> links, List<Rows> inputs, Workspace workspace) throws HiveException {
    this.links = links;
    lease = workspace.newLease();
    present = new KeyTable[links.size()];
    boolean padded = false;
    long held = 0;
    for (int i = 1; i < present.length; i++) {
      JoinLink link = links.get(i);
      padded |= links.get(i - 1).type != JoinLink.Type.INNER;
      boolean paddingMatches =
          padded && IntStream.range(0, link.nullSafe.length).anyMatch(key -> link.nullSafe[key]);
      if (link.type.left != JoinLink.Unpaired.UNMATCHED && !paddingMatches) {
        present[i] = collect(inputs.get(i + 1), link.right.keys, lease.limit() / 2 - held);
        held += present[i] == null ? 0 : present[i].bytes();
      }
    }
    lease.hold(held);
  }

  private static KeyTable collect(Rows rows, int[] keys, long budget) throws HiveException {
    KeyTable table = new KeyTable(1);
    Rows.Cursor cursor = rows.cursor();
    for (Chunk chunk = cursor.next(); chunk != null; chunk = cursor.next()) {
      if (table.bytes() > budget) {
        return null;
      }
      table.add(hashes(chunk, keys), HASH);
    }
    return table;
  }

  /** The rows of a port that may contribute to the output. */
  Rows of(int port, Rows rows) {
    return restricts(port)
        ? new RowsView(rows, (chunk, passed) -> select(port, chunk, passed), null)
        : rows;
  }

  /** Passes on the rows of a port that may contribute to the output. */
  ChunkSink before(int port, ChunkSink out) {
    if (!restricts(port)) {
      return out;
    }
    return rows -> {
      int[] passed = new int[rows.size()];
      int count = select(port, rows, passed);
      if (count > 0) {
        out.accept(rows.keep(passed, count));
      }
    };
  }

  private boolean restricts(int port) {
    return Arrays.stream(present).skip(port).anyMatch(Objects::nonNull);
  }

  private int select(int port, Chunk rows, int[] passed) {
    Chunk hashes = hashes(rows, (port == 0 ? links.get(0).left : links.get(port - 1).right).keys);
    int count = rows.size();
    Arrays.setAll(passed, row -> row);
    for (int link = port; link < present.length; link++) {
      if (present[link] != null) {
        int[] found = present[link].find(hashes, HASH);
        int kept = 0;
        for (int i = 0; i < count; i++) {
          int row = passed[i];
          passed[kept] = row;
          kept += found[row] == KeyTable.ABSENT ? 0 : 1;
        }
        count = kept;
      }
    }
    return count;
  }

  private static Chunk hashes(Chunk rows, int[] keys) {
    Column hashes = new LongColumn(Hashes.of(rows, keys, SEED), rows.size());
    return new Chunk(new Column[] {hashes}, rows.size());
  }

  @Override
  public void close() {
    lease.close();
  }
}
