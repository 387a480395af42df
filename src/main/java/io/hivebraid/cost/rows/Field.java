package io.hivebraid.cost.rows;

/** A column of a {@link RowsEstimate}, with what ties it to the other columns. */
final class Field {
  final ColumnEstimate column;

  /** The rows it came from. Columns of one origin have no more combinations than it has rows. */
  final Origin origin;

  /** The same object for columns that are equal in every row. */
  final Object value;

  Field(ColumnEstimate column, Origin origin, Object value) {
    this.column = column;
    this.origin = origin;
    this.value = value;
  }

  Field with(ColumnEstimate changed) {
    return new Field(changed, origin, value);
  }

  /** A table, or the output of an aggregate or union. Compared by identity. */
  static final class Origin {
    final double rows;

    Origin(double rows) {
      this.rows = rows;
    }
  }
}
