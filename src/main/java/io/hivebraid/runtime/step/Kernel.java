package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Rows;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The work of one fused step, done once for each cell, within the workspace's budget. Its output
 * takes chunks of bounded size, and never an empty one.
 */
public interface Kernel {
  /**
   * Turns all of a cell's input rows into all of its output rows.
   *
   * @param inputs the rows of each of the step's ports, any of which may be empty
   */
  void run(List<Rows> inputs, ChunkSink out) throws HiveException;

  /** Whether a port can take its rows as they are made, once all other ports have theirs. */
  default boolean streams(int port) {
    return false;
  }

  /**
   * Starts on a cell whose rows at one port, which {@link #streams}, are yet to come.
   *
   * @param inputs the rows of each port; those of the streaming one are not read
   */
  default Pipe open(List<Rows> inputs, int port, ChunkSink out) throws HiveException {
    throw new IllegalStateException("Port " + port + " needs all of its rows at once");
  }

  /** Whether a repeated row at a port makes no difference to the output. */
  default boolean ignoresDuplicates(int port) {
    return false;
  }
}
