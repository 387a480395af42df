package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.Workspace;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A DISTINCT call: groups the rows by group and arguments, and gives the function one of each. */
final class Distinct implements Accumulator {
  /** What the function's state will take for each group, once it gets its rows. */
  private static final int STATE_BYTES = 32;

  private final int[] columns;
  private final Accumulator function;
  private final Pipe unique;
  private int groups;

  /**
   * A call on the given columns.
   *
   * @param function finds its arguments in columns 0, 1 and so on
   */
  Distinct(int[] columns, Accumulator function, Workspace workspace) throws HiveException {
    this.columns = columns;
    this.function = function;
    int[] all = IntStream.rangeClosed(0, columns.length).toArray();
    unique =
        new AggregateKernel(
                all, all.length, Collections.emptyList(), workspace, Partitions.Purpose.DISTINCT)
            .open(this::addUnique);
  }

  @Override
  public void add(Chunk rows, int[] groupOf, int groupCount) throws HiveException {
    groups = groupCount;
    unique.accept(GroupedRows.of(rows.project(columns), groupOf));
  }

  private void addUnique(Chunk rows) throws HiveException {
    int[] groupOf = new int[rows.size()];
    Arrays.setAll(groupOf, row -> GroupedRows.group(rows, row));
    function.add(rows, groupOf, groups);
  }

  @Override
  public Column results(int from, int count) throws HiveException {
    if (from == 0) {
      unique.finish();
    }
    return function.results(from, count);
  }

  @Override
  public long bytes() {
    return (long) groups * STATE_BYTES;
  }
}
