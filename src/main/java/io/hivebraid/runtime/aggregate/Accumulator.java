package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The state of one aggregate function for some groups, which are numbered from 0. */
interface Accumulator {
  /** Adds each row to its group. There are {@code groups} of them so far. */
  void add(Chunk rows, int[] groupOf, int groups) throws HiveException;

  /**
   * The results of the next groups, each of which has had a row added: {@code count} of them, or
   * fewer if they are wide. Each call starts where the last ended.
   */
  Column results(int from, int count) throws HiveException;

  /** The memory that it takes, apart from what it leases itself. */
  long bytes();

  /** Gives up memory, if the states of its groups have grown and it can store them. */
  default void shrink() throws HiveException {}

  /** Makes empty accumulators of one call. */
  interface Factory {
    Accumulator create() throws HiveException;
  }
}
