package io.hivebraid.runtime.data;

import java.util.Arrays;

/**
 * A growable column of values. Every Hive type is held as one or two longs or as byte strings, in a
 * form whose plain equality and order are Hive's (see the codecs), so the steps know nothing of
 * types.
 *
 * <p>A column is appended to by one owner and its values never change once it is part of a
 * published chunk.
 */
public abstract class Column {
  int size;

  /** Null while the column holds no NULL; may be shorter than the column. */
  boolean[] nulls;

  /** The latest numbering that decides the values, or null. A copy has none. */
  Numbering numbering;

  public final int size() {
    return size;
  }

  public final boolean hasNulls() {
    return nulls != null;
  }

  public final boolean isNull(int row) {
    return nulls != null && row < nulls.length && nulls[row];
  }

  public final void addNull() {
    markNull(size);
    addBlank();
  }

  /** Appends the given rows of a column of the same kind. */
  public final void add(Column source, int[] rows, int from, int count) {
    if (source.nulls != null) {
      for (int i = 0; i < count; i++) {
        if (source.isNull(rows[from + i])) {
          markNull(size + i);
        }
      }
    }
    addValues(source, rows, from, count);
  }

  /** Appends one row of a column of the same kind. */
  public final void add(Column source, int row) {
    if (source.isNull(row)) {
      addNull();
    } else {
      addValue(source, row);
    }
  }

  /** Appends all of a column of the same kind. */
  public final void addAll(Column source) {
    addRange(source, 0, source.size);
  }

  /** Appends consecutive rows of a column of the same kind. */
  public final void addRange(Column source, int from, int count) {
    if (source.nulls != null) {
      for (int i = 0; i < count; i++) {
        if (source.isNull(from + i)) {
          markNull(size + i);
        }
      }
    }
    addValueRange(source, from, count);
  }

  /** Some consecutive rows: a copy, unless they are all. */
  public final Column range(int from, int count) {
    if (count == size) {
      return this;
    }
    Column part = blank(count);
    part.addRange(this, from, count);
    return part;
  }

  /** A column of the same kind that has only NULLs. */
  public final Column nulls(int count) {
    Column column = blank(count);
    for (int row = 0; row < count; row++) {
      column.addNull();
    }
    return column;
  }

  /** Whether two rows hold the same value, NULL being the same as NULL. */
  public final boolean same(int row, Column other, int otherRow) {
    return sameValue(row, other, otherRow) && isNull(row) == other.isNull(otherRow);
  }

  /** Whether each row of another column is the same as the given one here, unless that is -1. */
  final boolean same(int[] rows, Column other) {
    for (int i = 0; (hasNulls() || other.hasNulls()) && i < rows.length; i++) {
      if (rows[i] >= 0 && isNull(rows[i]) != other.isNull(i)) {
        return false;
      }
    }
    return sameValues(rows, other);
  }

  final void markNull(int row) {
    if (nulls == null) {
      nulls = new boolean[Math.max(64, row + 1)];
    } else if (row >= nulls.length) {
      nulls = Arrays.copyOf(nulls, grown(nulls.length, row + 1));
    }
    nulls[row] = true;
  }

  static int grown(int capacity, int needed) {
    return Math.max(needed, capacity + (capacity >> 1));
  }

  /** A new empty column of the same kind, with room for the given number of rows. */
  public abstract Column blank(int capacity);

  /** Mixes each row's value into its running hash. NULL hashes as the blank value. */
  public abstract void mixInto(long[] hashes);

  /** Orders two rows, neither of which is NULL. */
  public abstract int compare(int row, Column other, int otherRow);

  /** The memory that the values take. */
  public abstract long bytes();

  /** The memory that one row's value takes. */
  public abstract int bytes(int row);

  /** The memory that the largest value takes. */
  public abstract int widest();

  abstract boolean sameValue(int row, Column other, int otherRow);

  abstract boolean sameValues(int[] rows, Column other);

  abstract void addBlank();

  abstract void addValue(Column source, int row);

  abstract void addValues(Column source, int[] rows, int from, int count);

  abstract void addValueRange(Column source, int from, int count);
}
