package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.store.Rows;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The partition of each row, or its peers. */
final class Runs extends Spans {
  private final Scanner ahead;
  private final long total;
  private final int mark;
  private long latestStart;
  private long latestEnd;

  /** Runs that start at one of the marks of {@link WindowKeys}. */
  Runs(Rows rows, int mark) throws HiveException {
    ahead = new Scanner(rows);
    total = rows.count();
    this.mark = mark;
  }

  @Override
  void advance(Chunk rows, long first) throws HiveException {
    long[] marks = WindowKeys.marks(rows);
    for (int row = 0; row < rows.size(); row++) {
      latestStart = (marks[row] & mark) == 0 ? latestStart : first + row;
      start[row] = latestStart;
    }
    latestEnd = Math.max(latestEnd, first + rows.size());
    while (latestEnd < total && !startsRun(latestEnd)) {
      latestEnd++;
    }
    long next = latestEnd;
    for (int row = rows.size() - 1; row >= 0; row--) {
      end[row] = next;
      next = (marks[row] & mark) == 0 ? next : first + row;
    }
  }

  private boolean startsRun(long position) throws HiveException {
    int row = ahead.seek(position);
    return (WindowKeys.marks(ahead.chunk())[row] & mark) != 0;
  }
}
