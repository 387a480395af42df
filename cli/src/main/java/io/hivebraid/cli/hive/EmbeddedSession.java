package io.hivebraid.cli.hive;

import io.hivebraid.cli.rows.ResultRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A session of the {@link EmbeddedHive}. */
public final class EmbeddedSession extends HiveSession {
  private final SessionState state;

  EmbeddedSession(Connection connection, SessionState state) {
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

  @Override
  public Work latestWork() {
    return WorkMeter.latest(state);
  }

  @Override
  public SavedSettings saveSettings() {
    return new SessionSettings(state);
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
