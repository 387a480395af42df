package io.hivebraid.qtest.fuzz;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A column, or any other expression, with the family of its type. */
record TypedValue(String sql, Kind kind) {
  /** Puts this column in the place of each {@code $} of the template. */
  TypedValue apply(String template, Kind result) {
    return new TypedValue(template.replace("$", sql), result);
  }

  static String list(List<TypedValue> columns) {
    return columns.stream().map(TypedValue::sql).collect(joining(", "));
  }

  @Override
  public String toString() {
    return sql;
  }
}
