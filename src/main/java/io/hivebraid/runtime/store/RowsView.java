package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Chunk;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Some rows and columns of stored rows. They are picked on each pass, and never stored again. */
public final class RowsView implements Rows {
  /** Picks rows. */
  public interface Filter {
    /** Writes the numbers of the rows that pass, in order, and returns how many there are. */
    int apply(Chunk rows, int[] passed) throws HiveException;
  }

  private final Rows source;
  private final Filter filter;
  private final int[] columns;
  private long count = -1;
  private long bytes;

  /**
   * A view.
   *
   * @param filter sees all of the source's columns; null for all rows
   * @param columns null for all columns
   */
  public RowsView(Rows source, Filter filter, int[] columns) {
    this.source = source;
    this.filter = filter;
    this.columns = columns;
  }

  @Override
  public long count() throws HiveException {
    measure();
    return count;
  }

  @Override
  public long bytes() throws HiveException {
    measure();
    return bytes;
  }

  private void measure() throws HiveException {
    if (filter == null) {
      count = source.count();
      bytes = source.bytes();
    } else if (count < 0) {
      count = 0;
      source.forEach(
          rows -> {
            int passed = filter.apply(rows, new int[rows.size()]);
            count += passed;
            bytes += Math.min(project(rows).bytes(), passed * project(rows).widestRow());
          });
    }
  }

  @Override
  public Cursor cursor() throws HiveException {
    Cursor all = source.cursor();
    return () -> {
      for (Chunk rows = all.next(); rows != null; rows = all.next()) {
        if (filter == null) {
          return project(rows);
        }
        int[] passed = new int[rows.size()];
        int size = filter.apply(rows, passed);
        if (size > 0) {
          return project(rows).keep(passed, size);
        }
      }
      return null;
    };
  }

  private Chunk project(Chunk rows) {
    return columns == null ? rows : rows.project(columns);
  }
}
