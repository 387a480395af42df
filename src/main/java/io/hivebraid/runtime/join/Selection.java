package io.hivebraid.runtime.join;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.util.Arrays;

/** Some rows of a column, by their numbers, so that a test of them needs no copy. */
final class Selection {
  final Column column;
  final int[] rows;

  Selection(Column column, int[] rows) {
    this.column = column;
    this.rows = rows;
  }

  /** A copy of the first rows. */
  Column copy(int count) {
    Column picked = column.blank(count);
    picked.add(column, rows, 0, count);
    return picked;
  }

  /** The first rows of each, side by side. */
  static Chunk copy(Selection[] columns, int count) {
    Column[] copies = new Column[columns.length];
    Arrays.setAll(copies, i -> columns[i].copy(count));
    return new Chunk(copies, count);
  }
}
