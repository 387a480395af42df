package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.store.Workspace;
import java.util.stream.IntStream;

/**
 * Drops the repeats of recent rows, on the way to a semi or anti join that only asks whether a row
 * exists. A join below it can make many of them, and they might otherwise all be stored.
 */
final class DuplicateFilter implements AutoCloseable {
  /** So few rows cost less to store than to look up. */
  private static final long UNFILTERED_BYTES = 1 << 20;

  private final Workspace.Lease lease;
  private KeyTable seen;
  private long bytes;

  DuplicateFilter(Workspace workspace) {
    lease = workspace.newLease();
  }

  /** The rows that are not known to be repeats, which may be none. */
  Chunk apply(Chunk rows) {
    bytes += rows.bytes();
    if (bytes <= Math.min(UNFILTERED_BYTES, lease.limit())) {
      return rows;
    }
    if (seen == null || seen.bytes() > lease.limit() / 2) {
      seen = new KeyTable(rows.width());
    }
    int known = seen.size();
    int[] numbers = seen.add(rows, IntStream.range(0, rows.width()).toArray());
    lease.hold(seen.bytes());
    return rows.keep(KeyTable.firstRows(numbers, known), seen.size() - known);
  }

  @Override
  public void close() {
    seen = null;
    lease.close();
  }
}
