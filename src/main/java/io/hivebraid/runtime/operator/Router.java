package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import java.io.Serializable;

/**
 * Chooses the cells of a row. The choice must depend on the row's content alone, or retried tasks
 * and joins lose rows. Part of the plan, so it travels by Kryo.
 */
public interface Router extends Serializable {
  /**
   * The rows that go to each cell, of {@code cells} in all. A row may go to several, or to none.
   */
  Buckets route(Chunk rows, int cells);

  /** The most cells that one row goes to. */
  int replication();

  /** The key columns by which a cell may be cut into independent pieces; null if it may not. */
  int[] splitKeys();
}
