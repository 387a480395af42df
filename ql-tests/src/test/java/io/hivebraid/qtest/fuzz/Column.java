package io.hivebraid.qtest.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A column, or any other expression, with the family of its type. */
record Column(String sql, Kind kind) {
  /** Puts this column in the place of each {@code $} of the template. */
  Column apply(String template, Kind result) {
    return new Column(template.replace("$", sql), result);
  }

  static String list(List<Column> columns) {
    return columns.stream().map(Column::sql).collect(joining(", "));
  }

  @Override
  public String toString() {
    return sql;
  }
}
