package io.hivebraid.runtime.data;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Receives rows until it is told that there are no more. */
public interface Pipe extends ChunkSink {
  /** Ends the input, and outputs whatever was held back. Call it once. */
  void finish() throws HiveException;

  /** What a pipe does at the end of its input. */
  interface Ending {
    void run() throws HiveException;
  }

  static Pipe of(ChunkSink sink, Ending ending) {
    return new Pipe() {
      @Override
      public void accept(Chunk rows) throws HiveException {
        sink.accept(rows);
      }

      @Override
      public void finish() throws HiveException {
        ending.run();
      }
    };
  }
}
