package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.store.Rows;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The least, greatest, first or last value of a frame that is not NULL. A queue holds the values
 * that no later one beats, so its head is the best. Frames either never lose a row, or are a
 * bounded number of rows.
 */
final class BestValue implements WindowFunction {
  private final WindowCall call;
  private final Spans frames;
  private final Scanner scanner;
  private final Codec codec;
  private final Deque<Candidate> queue = new ArrayDeque<>();
  private long seen;

  BestValue(WindowCall call, Spans frames, Rows rows, Codec codec) throws HiveException {
    this.call = call;
    this.frames = frames;
    this.codec = codec;
    scanner = new Scanner(rows);
  }

  @Override
  public Column next(Chunk rows, long first) throws HiveException {
    frames.advance(rows, first);
    Column values = codec.newColumn(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      while (!queue.isEmpty() && queue.getFirst().position < frames.start[row]) {
        queue.removeFirst();
      }
      for (; seen < frames.end[row]; seen++) {
        int source = scanner.seek(seen);
        offer(scanner.chunk().column(call.column), source);
      }
      if (queue.isEmpty()) {
        values.addNull();
      } else {
        values.add(queue.getFirst().column, queue.getFirst().row);
      }
    }
    return values;
  }

  private void offer(Column column, int row) {
    if (column.isNull(row)) {
      return;
    }
    while (!queue.isEmpty() && beats(column, row, queue.getLast())) {
      queue.removeLast();
    }
    if (queue.isEmpty() || call.frame.preceding != Frame.UNBOUNDED) {
      queue.addLast(new Candidate(column, row, seen));
    }
  }

  private boolean beats(Column column, int row, Candidate earlier) {
    switch (call.kind) {
      case MIN:
        return column.compare(row, earlier.column, earlier.row) < 0;
      case MAX:
        return column.compare(row, earlier.column, earlier.row) > 0;
      default:
        return call.kind == WindowCall.Kind.LAST_VALUE;
    }
  }

  private static final class Candidate {
    final Column column;
    final int row;
    final long position;

    Candidate(Column column, int row, long position) {
      this.column = column;
      this.row = row;
      this.position = position;
    }
  }
}
