package io.hivebraid.cli.hive;

import io.hivebraid.cli.rows.Rows;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.session.SessionState;

/** One connection to the {@link EmbeddedHive}. Its queries share a Tez session. */
public final class HiveSession implements AutoCloseable {
  private static final String BRAID_FLAG = "hive.optimize.correlation";
  private static final String HOOK = "hive.semantic.analyzer.hook";
  private static final int FETCH_SIZE = 10_000;

  private final Connection connection;
  private final SessionState state;

  HiveSession(Connection connection, SessionState state) {
    this.connection = connection;
    this.state = state;
  }

  /** Runs one statement and returns its rows, if any. */
  public Rows execute(String sql) throws SQLException {
    return execute(sql, Duration.ZERO);
  }

  /**
   * Runs one statement, for at most {@code limit} unless that is zero.
   *
   * @throws java.sql.SQLTimeoutException if the limit was reached
   */
  public Rows execute(String sql, Duration limit) throws SQLException {
    try (Statement statement = newStatement()) {
      statement.setQueryTimeout(Math.toIntExact(limit.toSeconds()));
      return statement.execute(sql) ? Rows.read(statement.getResultSet()) : Rows.NONE;
    }
  }

  /** Runs one statement whose result may not fit in memory. */
  public void stream(String sql, Consumer<List<Object>> action) throws SQLException {
    try (Statement statement = newStatement()) {
      if (statement.execute(sql)) {
        Rows.forEach(statement.getResultSet(), action);
      }
    }
  }

  /** Runs a script up to its first error, which names the line. */
  public void run(Script script, Consumer<List<Object>> action) {
    for (ScriptStatement statement : script.statements()) {
      try {
        stream(statement.sql(), action);
      } catch (SQLException e) {
        throw script.errorAt(statement, HiveErrors.summary(e));
      }
    }
  }

  /** Runs SET. */
  public void set(String key, Object value) throws SQLException {
    execute("SET " + key + "=" + value);
  }

  /** Loads the plugin by ADD JAR, as a user would. {@link #useBraid} turns it on. */
  public void addJar(Path jar) throws SQLException {
    // As a URI, since ADD JAR splits its argument at spaces.
    execute("ADD JAR " + jar.toAbsolutePath().normalize().toUri());
  }

  /** Turns Braid on, or turns it off and removes its hook, which leaves stock Hive. */
  public void useBraid(boolean on) throws SQLException {
    set(HOOK, on ? "io.hivebraid.BraidHook" : "");
    set(BRAID_FLAG, on);
  }

  /** Shrinks the sort buffers, whose allocation is most of the work on tiny tables. */
  public void useSmallBuffers() throws SQLException {
    set("tez.runtime.io.sort.mb", 4);
    set("tez.runtime.unordered.output.buffer.size-mb", 4);
    set("mapreduce.task.io.sort.mb", 4);
  }

  /** What the engine did for the latest statement that was compiled and succeeded. */
  public Work latestWork() {
    return WorkMeter.latest(state);
  }

  /** Notes all settings and variables. Unlike RESET, restoring them also removes new keys. */
  public SavedSettings saveSettings() {
    return new SavedSettings(state);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private Statement newStatement() throws SQLException {
    PlanReaders.handTo(this);
    Statement statement = connection.createStatement();
    statement.setFetchSize(FETCH_SIZE);
    return statement;
  }
}
