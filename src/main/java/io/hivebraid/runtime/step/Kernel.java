package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.store.Rows;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The work of one fused step, done once for each cell. */
public interface Kernel {
  /**
   * Turns all of a cell's input rows into all of its output rows, within the workspace's budget.
   *
   * @param inputs the rows of each of the step's ports, any of which may be empty
   * @param out takes chunks of bounded size, and never an empty one
   */
  void run(List<Rows> inputs, ChunkSink out) throws HiveException;
}
