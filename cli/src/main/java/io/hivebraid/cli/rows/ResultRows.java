package io.hivebraid.cli.rows;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The result of a statement. A value is null, a {@code Float}, a {@code Double}, or else text.
 *
 * @param columns the column names; empty if the statement returns no result
 * @param values the rows, in the order that Hive returned them
 */
public record ResultRows(List<String> columns, List<List<Object>> values) {
  /** The result of a statement that has none. */
  public static final ResultRows NONE = new ResultRows(List.of(), List.of());

  /** Reads the rest of {@code result} into memory. */
  public static ResultRows read(ResultSet result) throws SQLException {
    ResultSetMetaData metadata = result.getMetaData();
    List<String> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      columns.add(metadata.getColumnLabel(i));
    }
    List<List<Object>> values = new ArrayList<>();
    forEach(result, values::add);
    return new ResultRows(columns, values);
  }

  /** Hands over the rest of {@code result} one row at a time. */
  public static void forEach(ResultSet result, Consumer<List<Object>> action) throws SQLException {
    while (result.next()) {
      action.accept(current(result));
    }
  }

  /** The row on which {@code result} stands. */
  public static List<Object> current(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<Object> row = new ArrayList<>(width);
    for (int i = 1; i <= width; i++) {
      row.add(value(result.getObject(i)));
    }
    return row;
  }

  /** One row as Hive's command line prints it: tabs between values, and NULL for null. */
  public static String line(List<Object> row) {
    return row.stream()
        .map(value -> value == null ? "NULL" : value.toString())
        .collect(Collectors.joining("\t"));
  }

  /** Every row as a {@linkplain #line line}. */
  public List<String> lines() {
    return values.stream().map(ResultRows::line).toList();
  }

  /** All lines as one text, which suits EXPLAIN. */
  public String text() {
    return String.join("\n", lines());
  }

  private static Object value(Object jdbc) {
    if (jdbc == null || jdbc instanceof Double || jdbc instanceof Float) {
      return jdbc;
    }
    if (jdbc instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return jdbc instanceof BigDecimal decimal ? decimal.toPlainString() : jdbc.toString();
  }
}
