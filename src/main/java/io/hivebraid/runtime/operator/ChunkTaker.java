package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** An operator that, directly below a step, takes its rows as they are and not as Hive's. */
public interface ChunkTaker {
  void takeChunk(Chunk rows) throws HiveException;
}
