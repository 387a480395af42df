package io.hivebraid.cli.hive;

import io.hivebraid.cli.rows.ResultRows;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A session of the {@link EmbeddedHive}, whose server side is within reach. */
public final class HiveSession extends Session {
  private final SessionState state;

  HiveSession(Connection connection, SessionState state) {
    super(connection);
    this.state = state;
  }

  @Override
  public ResultRows execute(String sql, Duration limit) throws SQLException {
    if (limit.isZero()) {
      return super.execute(sql, limit);
    }
    RunawayTasks runaways = new RunawayTasks(limit);
    try (runaways) {
      return super.execute(sql, limit);
    } catch (SQLTimeoutException e) {
      RunawayTasks.stopAll();
      throw e;
    }
  }

  /** Loads the plugin by ADD JAR, as a user would. {@link #useBraid} turns it on. */
  public void addJar(Path jar) throws SQLException {
    // As a URI, since ADD JAR splits its argument at spaces.
    execute("ADD JAR " + jar.toAbsolutePath().normalize().toUri());
  }

  /** Shrinks the sort buffers, whose allocation is most of the work on tiny tables. */
  public void useSmallBuffers() throws SQLException {
    setSortBuffer(4);
    set("tez.runtime.unordered.output.buffer.size-mb", 4);
    // If the inputs asked for more memory than there is, Tez would shrink those buffers to nothing.
    set("tez.runtime.shuffle.fetch.buffer.percent", 0.01);
  }

  /**
   * A query that fails is not run again. One that Calcite cannot plan still compiles without it.
   */
  public void failWithoutRetry() throws SQLException {
    set("hive.query.reexecution.strategies", "recompile_without_cbo");
  }

  /** Off, it also removes the hook, which leaves stock Hive. */
  @Override
  public void useBraid(boolean on) throws SQLException {
    super.useBraid(on);
    if (!on) {
      set(HOOKS, String.join(",", hooks().filter(hook -> !hook.equals(BRAID_HOOK)).toList()));
    }
  }

  /** On both engines. */
  public void setSortBuffer(int megabytes) throws SQLException {
    set("tez.runtime.io.sort.mb", megabytes);
    set("mapreduce.task.io.sort.mb", megabytes);
  }

  /** What the engine did for the latest statement that was compiled and succeeded. */
  public Work latestWork() {
    return WorkMeter.latest(state);
  }

  /** Notes all settings and variables. Unlike RESET, restoring them also removes new keys. */
  public SavedSettings saveSettings() {
    return new SavedSettings(state);
  }

  /** The temporary tables, by their quoted full names. */
  public Set<String> temporaryTables() {
    return state.getTempTables().values().stream()
        .flatMap(tables -> tables.values().stream())
        .map(table -> Sql.name(table.getDbName(), table.getTableName()))
        .collect(Collectors.toSet());
  }

  /** Makes SET refuse the keys that start with {@code prefixes}. */
  void forbid(String... prefixes) {
    state.getConf().addToRestrictList(String.join(",", prefixes));
  }
}
