package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The state of one aggregate function for all groups of a cell, which are numbered from 0. */
interface Accumulator {
  /** Adds each row to its group. There are {@code groups} of them so far. */
  void add(Chunk rows, int[] groupOf, int groups) throws HiveException;

  /** The results of some groups, each of which has had a row added. */
  Column results(int from, int count) throws HiveException;

  long bytes();

  /** Makes empty accumulators of one call. */
  interface Factory {
    Accumulator create() throws HiveException;
  }
}
