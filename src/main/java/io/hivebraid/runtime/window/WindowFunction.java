package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** One call at work on the marked rows of one cell. */
interface WindowFunction {
  /** The values for the next rows, of which the first has the given position. */
  Column next(Chunk rows, long first) throws HiveException;
}
