package io.hivebraid.runtime.broadcast;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Rows that are read by number. They lie in several chunks only if one would be very large. */
final class Segments {
  private final long segmentBytes;
  private final List<Chunk> segments = new ArrayList<>();
  private final ChunkBuilder open = new ChunkBuilder(Chunk.ROWS);

  /** The number of each segment's first row. */
  private int[] starts = {};

  private int size;

  Segments(long segmentBytes) {
    this.segmentBytes = segmentBytes;
  }

  void add(Chunk rows) {
    if (open.bytes() >= segmentBytes) {
      seal();
    }
    open.addAll(rows);
  }

  /** Makes the rows so far readable, by any thread. There must be a new one. */
  void seal() {
    starts = ArrayUtils.add(starts, size);
    size += open.size();
    segments.add(open.take());
  }

  /** A copy of one column's values in the given rows. */
  Column select(int column, int[] rows, int count) {
    Column first = segments.get(0).column(column);
    Column picked = first.blank(count);
    if (segments.size() == 1) {
      picked.add(first, rows, 0, count);
      return picked;
    }
    for (int i = 0; i < count; i++) {
      int found = Arrays.binarySearch(starts, rows[i]);
      int segment = found >= 0 ? found : -found - 2;
      picked.add(segments.get(segment).column(column), rows[i] - starts[segment]);
    }
    return picked;
  }
}
