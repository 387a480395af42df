package io.hivebraid.runtime.store;

import io.hivebraid.runtime.data.Chunk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The rows of several sources, one after the other. */
public final class RowsUnion implements Rows {
  private final List<Rows> parts = new ArrayList<>();

  public void add(Rows part) {
    parts.add(part);
  }

  @Override
  public long count() throws HiveException {
    long count = 0;
    for (Rows part : parts) {
      count += part.count();
    }
    return count;
  }

  @Override
  public long bytes() throws HiveException {
    long bytes = 0;
    for (Rows part : parts) {
      bytes += part.bytes();
    }
    return bytes;
  }

  @Override
  public Cursor cursor() {
    Iterator<Rows> rest = parts.iterator();
    return new Cursor() {
      private Cursor current = () -> null;

      @Override
      public Chunk next() throws HiveException {
        Chunk rows = current.next();
        while (rows == null && rest.hasNext()) {
          current = rest.next().cursor();
          rows = current.next();
        }
        return rows;
      }
    };
  }
}
