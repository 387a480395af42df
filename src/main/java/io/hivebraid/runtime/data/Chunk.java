package io.hivebraid.runtime.data;

import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Some rows, as columns. Chunks never change, so they may share columns. */
public final class Chunk {
  /** The rows in a chunk that a step makes: one of Hive's batches. */
  public static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;

  /** The bytes at which a chunk of wide rows is cut short. */
  public static final int BYTES = 1 << 18;

  private final Column[] columns;
  private final int size;

  public Chunk(Column[] columns, int size) {
    this.columns = columns;
    this.size = size;
  }

  /** How many rows of the given width make a chunk. */
  public static int rowsOfWidth(long width) {
    return (int) Math.max(1, Math.min(ROWS, BYTES / Math.max(1, width)));
  }

  public int size() {
    return size;
  }

  public int width() {
    return columns.length;
  }

  public Column column(int index) {
    return columns[index];
  }

  public long bytes() {
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }

  /** An upper bound on the memory that one row takes. */
  public long widestRow() {
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.widest();
    }
    return bytes;
  }

  /** The given columns, without copying. */
  public Chunk project(int[] indexes) {
    Column[] picked = new Column[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      picked[i] = columns[indexes[i]];
    }
    return new Chunk(picked, size);
  }

  /** A copy of the given rows. A column that stands here twice is copied once. */
  public Chunk select(int[] rows, int from, int count) {
    Column[] picked = new Column[columns.length];
    for (int i = 0; i < columns.length; i++) {
      for (int earlier = 0; earlier < i && picked[i] == null; earlier++) {
        picked[i] = columns[earlier] == columns[i] ? picked[earlier] : null;
      }
      if (picked[i] == null) {
        picked[i] = columns[i].blank(count);
        picked[i].add(columns[i], rows, from, count);
      }
    }
    return new Chunk(picked, count);
  }

  /** Hands the given rows on, in chunks of bounded size. */
  public void emit(int[] rows, int from, int count, ChunkSink out) throws HiveException {
    int step = rowsOfWidth(widestRow());
    for (int done = 0; done < count; done += step) {
      out.accept(select(rows, from + done, Math.min(step, count - done)));
    }
  }
}
