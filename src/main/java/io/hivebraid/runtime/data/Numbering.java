package io.hivebraid.runtime.data;

/**
 * The numbers that one step's table has given to a chunk's rows. In a column that is marked with
 * them, rows with the same number have the same value, so a later step need not hash them again.
 */
public final class Numbering {
  /** A longer list of numbers would miss the cache as a hash table does. */
  private static final int MOST_MARKED = 1 << 18;

  final Object series;
  final int[] numbers;
  final int count;

  /**
   * A numbering.
   *
   * @param series the same object for all chunks in which a number means the same values
   * @param numbers for each row, a number below {@code count}; never changed afterwards
   */
  public Numbering(Object series, int[] numbers, int count) {
    this.series = series;
    this.numbers = numbers;
    this.count = count;
  }

  /** The numbering that all the given columns are marked with, or null. */
  public static Numbering of(Chunk rows, int[] columns) {
    Numbering common = columns.length == 0 ? null : rows.column(columns[0]).numbering;
    for (int column : columns) {
      common = rows.column(column).numbering == common ? common : null;
    }
    return common;
  }

  /** Says that a row's number decides its value in a column. */
  public void mark(Column column) {
    if (count <= MOST_MARKED) {
      column.numbering = this;
    }
  }
}
