package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Keeps the first rows in some order, and of rows that tie the earliest. It collects the rows that
 * beat a bound, and now and then sorts them to find a better bound, so no order of the input is
 * slow. When memory is short it outputs what it holds, which is then more than was asked for.
 */
public final class TopRows {
  /** Rows whose values are copied only on demand, since most lose on their first key. */
  public interface Source {
    Column read(int column, int[] rows, int count) throws HiveException;
  }

  private final SortOrder order;
  private final int width;
  private final int limit;
  private final long mostBytes;
  private final ChunkSink out;
  private final ChunkBuilder held = new ChunkBuilder(Chunk.ROWS);

  /** One row that enough others precede or equal; null until there have been enough. */
  private Chunk bound;

  /** For rows of {@code width} columns. */
  public TopRows(SortOrder order, int width, int limit, long mostBytes, ChunkSink out) {
    this.order = order;
    this.width = width;
    this.limit = limit;
    this.mostBytes = mostBytes;
    this.out = out;
  }

  /** Looks at the source's rows with the first {@code count} of the given numbers. */
  public void accept(Source source, int[] rows, int count) throws HiveException {
    int[] leading = bound == null ? rows : beforeBound(source, rows, count);
    int size = bound == null ? count : leading.length;
    if (size == 0) {
      return;
    }
    Column[] columns = new Column[width];
    for (int column = 0; column < width; column++) {
      columns[column] = source.read(column, leading, size);
    }
    held.addAll(new Chunk(columns, size));
    if (held.size() >= 2L * limit + Chunk.ROWS || held.bytes() > mostBytes) {
      dropBeaten();
      if (held.bytes() > mostBytes / 2) {
        finish();
      }
    }
  }

  private int[] beforeBound(Source source, int[] rows, int count) throws HiveException {
    boolean[] wins = new boolean[count];
    int winners = 0;
    int[] tied = rows;
    int[] places = null;
    int open = count;
    for (int key = 0; key < order.columns.length && open > 0; key++) {
      Column values = source.read(order.columns[key], tied, open);
      Column last = bound.column(order.columns[key]);
      int[] stillTied = new int[open];
      int[] theirPlaces = new int[open];
      int ties = 0;
      for (int i = 0; i < open; i++) {
        int comparison = order.compareKey(key, values, i, last, 0);
        int place = places == null ? i : places[i];
        if (comparison < 0) {
          wins[place] = true;
          winners++;
        } else if (comparison == 0) {
          stillTied[ties] = tied[i];
          theirPlaces[ties++] = place;
        }
      }
      tied = stillTied;
      places = theirPlaces;
      open = ties;
    }
    int[] leading = new int[winners];
    for (int place = 0, found = 0; found < winners; place++) {
      leading[found] = rows[place];
      found += wins[place] ? 1 : 0;
    }
    return leading;
  }

  private void dropBeaten() {
    if (held.size() > limit) {
      Chunk rows = held.take();
      int[] sorted = PrefixSort.sort(rows, order);
      held.add(rows, sorted, 0, limit);
      bound = rows.select(sorted, limit - 1, 1);
    }
  }

  /** Outputs the leading rows of those that it holds. */
  public void finish() throws HiveException {
    dropBeaten();
    if (held.size() > 0) {
      Chunk rows = held.take();
      rows.emit(IntStream.range(0, rows.size()).toArray(), 0, rows.size(), out);
    }
  }
}
