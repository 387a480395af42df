package io.hivebraid.runtime.data;

import java.util.Arrays;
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

  /** The memory that one row takes. */
  public long bytes(int row) {
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.bytes(row);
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

  /** These columns and one more, without copying. */
  public Chunk with(Column last) {
    Column[] all = Arrays.copyOf(columns, columns.length + 1);
    all[columns.length] = last;
    return new Chunk(all, size);
  }

  /** Rows like these that have only NULLs. */
  public Chunk nulls(int count) {
    return new Chunk(Arrays.stream(columns).map(c -> c.nulls(count)).toArray(Column[]::new), count);
  }

  /** Some consecutive rows: a copy, unless they are all. */
  public Chunk range(int from, int count) {
    Column[] parts = new Column[columns.length];
    Arrays.setAll(parts, i -> columns[i].range(from, count));
    return new Chunk(parts, count);
  }

  /** The first {@code count} of some ascending row numbers; no copy if they are all the rows. */
  public Chunk keep(int[] rows, int count) {
    return count == size ? this : select(rows, 0, count);
  }

  /** How many of the given rows make a chunk of bounded size: at least one. */
  public int fitting(int[] rows, int from, int count) {
    int most = Math.min(count, ROWS);
    if (most * widestRow() <= BYTES) {
      return most;
    }
    int taken = 0;
    for (long bytes = 0; taken < most && bytes < BYTES; taken++) {
      bytes += bytes(rows[from + taken]);
    }
    return taken;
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
    for (int done = 0, step; done < count; done += step) {
      step = fitting(rows, from + done, count - done);
      out.accept(select(rows, from + done, step));
    }
  }
}
