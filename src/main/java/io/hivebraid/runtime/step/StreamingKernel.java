package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Rows;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A kernel with one port, which never needs its input to be stored. */
public interface StreamingKernel extends Kernel {
  /** Starts on a cell. */
  Pipe open(ChunkSink out) throws HiveException;

  @Override
  default void run(List<Rows> inputs, ChunkSink out) throws HiveException {
    Pipe pipe = open(out);
    inputs.get(0).forEach(pipe);
    pipe.finish();
  }

  @Override
  default boolean streams(int port) {
    return true;
  }

  @Override
  default Pipe open(List<Rows> inputs, int port, ChunkSink out) throws HiveException {
    return open(out);
  }
}
