package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.Serializable;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** An order of rows by some of their columns, as Hive's shuffle would give it. Part of the plan. */
public final class SortOrder implements Serializable {
  private static final long serialVersionUID = 1L;

  final int[] columns;
  final boolean[] descending;
  final boolean[] nullsFirst;

  /**
   * An order in the notation of Hive's shuffle.
   *
   * @param directions {@code +} or {@code -} for each column
   * @param nulls for each column {@code a} if NULL comes first, {@code z} if last
   */
  public SortOrder(int[] columns, String directions, String nulls) {
    this.columns = columns.clone();
    descending = new boolean[columns.length];
    nullsFirst = new boolean[columns.length];
    for (int i = 0; i < columns.length; i++) {
      descending[i] = directions.charAt(i) == '-';
      nullsFirst[i] = nulls.charAt(i) == 'a';
    }
  }

  private SortOrder(int[] columns, boolean[] descending, boolean[] nullsFirst) {
    this.columns = columns;
    this.descending = descending;
    this.nullsFirst = nullsFirst;
  }

  /** The same directions and NULL orders on other columns. */
  SortOrder on(int[] others) {
    return new SortOrder(others, descending, nullsFirst);
  }

  /** The order by just those of its columns that are among the given ones. */
  SortOrder only(int[] wanted) {
    int[] unwanted =
        IntStream.range(0, columns.length)
            .filter(i -> !ArrayUtils.contains(wanted, columns[i]))
            .toArray();
    return new SortOrder(
        ArrayUtils.removeAll(columns, unwanted),
        ArrayUtils.removeAll(descending, unwanted),
        ArrayUtils.removeAll(nullsFirst, unwanted));
  }

  int compare(Chunk one, int row, Chunk other, int otherRow) {
    for (int i = 0; i < columns.length; i++) {
      int order = compareKey(i, one.column(columns[i]), row, other.column(columns[i]), otherRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  int compareKey(int key, Column left, int row, Column right, int otherRow) {
    boolean leftNull = left.isNull(row);
    if (leftNull != right.isNull(otherRow)) {
      return leftNull == nullsFirst[key] ? -1 : 1;
    }
    int order = leftNull ? 0 : Integer.signum(left.compare(row, right, otherRow));
    return descending[key] ? -order : order;
  }

  String describe(List<String> names) {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < columns.length; i++) {
      text.add(
          names.get(columns[i])
              + (descending[i] ? " DESC" : " ASC")
              + (nullsFirst[i] ? " NULLS FIRST" : " NULLS LAST"));
    }
    return text.toString();
  }
}
