package io.hivebraid.runtime.data;

/** Collects rows from other chunks into one. It takes its column kinds from the first it sees. */
public final class ChunkBuilder {
  private final int capacity;
  private Column[] columns;
  private int size;

  /** A builder that starts with room for the given number of rows. */
  public ChunkBuilder(int capacity) {
    this.capacity = capacity;
  }

  public int size() {
    return size;
  }

  public long bytes() {
    return size == 0 ? 0 : view().bytes();
  }

  public boolean isFull() {
    return size >= Chunk.ROWS || bytes() >= Chunk.BYTES;
  }

  public void addAll(Chunk rows) {
    addRange(rows, 0, rows.size());
  }

  public void addRange(Chunk source, int from, int count) {
    open(source);
    for (int i = 0; i < columns.length; i++) {
      columns[i].addRange(source.column(i), from, count);
    }
    size += count;
  }

  public void add(Chunk source, int[] rows, int from, int count) {
    open(source);
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(source.column(i), rows, from, count);
    }
    size += count;
  }

  public void add(Chunk source, int row) {
    open(source);
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(source.column(i), row);
    }
    size++;
  }

  /** The rows so far, valid until the next change. There must be at least one. */
  public Chunk view() {
    return new Chunk(columns, size);
  }

  /** Takes the rows out, leaving the builder empty. There must be at least one. */
  public Chunk take() {
    Chunk rows = view();
    columns = null;
    size = 0;
    return rows;
  }

  private void open(Chunk like) {
    if (columns == null) {
      columns = new Column[like.width()];
      for (int i = 0; i < columns.length; i++) {
        columns[i] = like.column(i).blank(capacity);
      }
    }
  }
}
