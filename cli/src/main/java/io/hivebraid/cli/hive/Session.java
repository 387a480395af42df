package io.hivebraid.cli.hive;

import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hive.jdbc.HiveStatement;

/** One connection to a HiveServer2, embedded or not. */
public class Session implements AutoCloseable {
  /** Turns on Braid or, without the hook, Hive's own correlation optimizer. */
  public static final String FLAG = "hive.optimize.correlation";

  /** When Braid rewrites. */
  public static final String MODE = FLAG + ".mode";

  static final String HOOKS = "hive.semantic.analyzer.hook";
  static final String BRAID_HOOK = "io.hivebraid.BraidHook";
  private static final int FETCH_SIZE = 10_000;
  private static final int CAUTIOUS_FETCH_SIZE = 200;

  private final Connection connection;
  private volatile Statement latest;
  private volatile boolean isInterrupted;

  /** Takes over {@code connection}. */
  public Session(Connection connection) {
    this.connection = connection;
  }

  /** Runs one statement and returns its rows, if any. */
  public ResultRows execute(String sql) throws SQLException {
    return execute(sql, Duration.ZERO);
  }

  /**
   * Runs one statement, for at most {@code limit} unless that is zero.
   *
   * @throws java.sql.SQLTimeoutException if the limit was reached
   */
  public ResultRows execute(String sql, Duration limit) throws SQLException {
    try (Statement statement = newStatement()) {
      statement.setQueryTimeout(Math.toIntExact(limit.toSeconds()));
      return statement.execute(sql) ? ResultRows.read(statement.getResultSet()) : ResultRows.NONE;
    }
  }

  /** Runs one statement whose result may not fit in memory. */
  public void stream(String sql, Consumer<List<Object>> action) throws SQLException {
    try (Statement statement = newStatement()) {
      if (statement.execute(sql)) {
        ResultRows.forEach(statement.getResultSet(), action);
      }
    }
  }

  /** Runs a query, and lets {@code reader} take as much of the result as it wants. */
  public <T> T read(String sql, ResultReader<T> reader) throws SQLException {
    try (Statement statement = newStatement()) {
      statement.setFetchSize(CAUTIOUS_FETCH_SIZE);
      return reader.read(statement.executeQuery(sql));
    }
  }

  /** Turns an open result into a value. */
  public interface ResultReader<T> {
    T read(ResultSet result) throws SQLException;
  }

  /** Runs a script up to its first error, which names the line. */
  public void run(Script script, Consumer<List<Object>> action) {
    for (ScriptStatement statement : script.statements()) {
      try {
        stream(statement.sql(), action);
      } catch (SQLException e) {
        throw script.errorAt(statement, e);
      }
    }
  }

  /** Runs SET. */
  public void set(String key, Object value) throws SQLException {
    execute("SET " + key + "=" + value);
  }

  /** Gives each variable its value. */
  public void define(Map<String, String> variables) throws SQLException {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      set("hivevar:" + variable.getKey(), variable.getValue());
    }
  }

  /**
   * From another thread, cancels the running statement and makes later ones throw {@link
   * CancellationException}. One that is still being compiled needs another call.
   */
  public void interrupt() throws SQLException {
    isInterrupted = true;
    // Before the server has named the query, the driver would ignore this and every later cancel.
    if (latest instanceof HiveStatement running
        && !running.isClosed()
        && running.getQueryId() != null) {
      running.cancel();
    }
  }

  /** Runs a statement that cleans up, which {@link #interrupt} neither prevents nor cancels. */
  public ResultRows cleanUp(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? ResultRows.read(statement.getResultSet()) : ResultRows.NONE;
    }
  }

  /** The value of a setting, or the empty string if it has none. */
  public String get(String key) throws SQLException {
    String answer = execute("SET " + key).text();
    return answer.startsWith(key + "=") ? answer.substring(key.length() + 1) : "";
  }

  /** The database that the latest USE has chosen. */
  public String currentDatabase() throws SQLException {
    return execute("SELECT current_database()").text();
  }

  /** Turns Braid on or off. A hook that the server has installed is left alone. */
  public void useBraid(boolean on) throws SQLException {
    if (on && hooks().noneMatch(BRAID_HOOK::equals)) {
      set(HOOKS, Stream.concat(hooks(), Stream.of(BRAID_HOOK)).collect(Collectors.joining(",")));
    }
    set(FLAG, on);
  }

  Stream<String> hooks() throws SQLException {
    return Stream.of(get(HOOKS).split(",")).map(String::strip).filter(hook -> !hook.isEmpty());
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private Statement newStatement() throws SQLException {
    if (isInterrupted) {
      throw new CancellationException("interrupted");
    }
    Statement statement = connection.createStatement();
    statement.setFetchSize(FETCH_SIZE);
    latest = statement;
    return statement;
  }
}
