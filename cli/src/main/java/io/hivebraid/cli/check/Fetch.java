package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.ResultRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of a query, of which only a bounded part is kept.
 *
 * @param types the columns' types, as Hive names them
 * @param rows all the rows, or null if there were too many
 */
record Fetch(List<String> types, ResultRows rows, double seconds) {
  private static final long MOST_CHARACTERS = 50_000_000;

  /** What a value takes in memory beside its text. */
  private static final int CHARACTERS_PER_VALUE = 25;

  static Fetch of(Session session, String sql, int mostRows) throws SQLException {
    long start = System.nanoTime();
    return session.read(
        sql,
        result -> {
          List<String> types = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            types.add(result.getMetaData().getColumnTypeName(i));
          }
          ResultRows rows = read(result, mostRows);
          return new Fetch(types, rows, (System.nanoTime() - start) / 1e9);
        });
  }

  boolean isWhole() {
    return rows != null;
  }

  private static ResultRows read(ResultSet result, int mostRows) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    long characters = 0;
    while (result.next()) {
      List<Object> row = ResultRows.current(result);
      rows.add(row);
      characters += ResultRows.line(row).length() + CHARACTERS_PER_VALUE * row.size();
      if (rows.size() > mostRows || characters > MOST_CHARACTERS) {
        return null;
      }
    }
    return new ResultRows(List.of(), rows);
  }
}
