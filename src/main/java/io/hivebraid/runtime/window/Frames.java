package io.hivebraid.runtime.window;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Rows;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The frame of each row. Neither of its ends ever moves back. */
final class Frames extends Spans {
  private final Frame frame;
  private final Runs partitions;
  private final Runs peers;
  private final Scanner behind;
  private final Scanner ahead;
  private final int[] order;
  private long from;
  private long to;

  Frames(Frame frame, Rows rows, WindowKeys keys) throws HiveException {
    this.frame = frame;
    partitions = new Runs(rows, WindowKeys.PARTITION);
    peers = frame.isRange ? new Runs(rows, WindowKeys.PEERS) : null;
    behind = new Scanner(rows);
    ahead = new Scanner(rows);
    order = keys.order;
  }

  @Override
  void advance(Chunk rows, long first) throws HiveException {
    partitions.advance(rows, first);
    if (peers != null) {
      peers.advance(rows, first);
    }
    for (int row = 0; row < rows.size(); row++) {
      if (frame.preceding == Frame.UNBOUNDED) {
        start[row] = partitions.start[row];
      } else {
        start[row] =
            peers == null
                ? Math.max(partitions.start[row], first + row - frame.preceding)
                : rangeStart(rows, row);
      }
      if (frame.following == Frame.UNBOUNDED) {
        end[row] = partitions.end[row];
      } else {
        end[row] =
            peers == null
                ? Math.min(partitions.end[row], first + row + 1 + frame.following)
                : rangeEnd(rows, row);
      }
    }
  }

  private long rangeStart(Chunk rows, int row) throws HiveException {
    from = frame.preceding == 0 ? peers.start[row] : Math.max(from, partitions.start[row]);
    while (from < peers.start[row] && !isNear(behind, from, rows, row, frame.preceding)) {
      from++;
    }
    return from;
  }

  private long rangeEnd(Chunk rows, int row) throws HiveException {
    to = Math.max(to, peers.end[row]);
    while (frame.following > 0
        && to < partitions.end[row]
        && isNear(ahead, to, rows, row, frame.following)) {
      to++;
    }
    return to;
  }

  private boolean isNear(Scanner scanner, long position, Chunk rows, int row, int distance)
      throws HiveException {
    int otherRow = scanner.seek(position);
    LongColumn other = (LongColumn) scanner.chunk().column(order[0]);
    LongColumn own = (LongColumn) rows.column(order[0]);
    return !own.isNull(row)
        && !other.isNull(otherRow)
        && Math.abs(own.get(row) - other.get(otherRow)) <= distance;
  }
}
