package io.hivebraid.runtime.data;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Receives rows. It may keep the chunk. */
public interface ChunkSink {
  void accept(Chunk rows) throws HiveException;
}
