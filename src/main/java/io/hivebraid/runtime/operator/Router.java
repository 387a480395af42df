package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Pipe;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Chooses the cells of a row. The choice must not depend on the order of a task's rows, or retried
 * tasks and joins lose rows. Part of the plan, so it travels by Kryo.
 */
public interface Router extends Serializable {
  /** Takes rows with their cells. A row may go to several, or to none. */
  interface Target {
    void accept(Chunk rows, Buckets cells) throws HiveException;
  }

  /** Starts on the rows of one task, for a shuffle of the given number of cells. */
  Pipe open(int cells, Target out);

  /** The most cells that one row goes to. */
  int replication();

  /** The number of keys that have cells of their own. */
  default int hotKeys() {
    return 0;
  }

  /** The key columns by which a cell may be cut into independent pieces; null if it may not. */
  int[] splitKeys();
}
