package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.EmbeddedSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import java.sql.SQLException;
import java.util.Set;

/** One session of the embedded Hive, put back as it was for each script. Its tables stay. */
public final class EmbeddedTarget implements Target {
  private final EmbeddedSession session;
  private final SavedSettings settings;
  private final String database;
  private final Set<String> temporaryTables;

  /** Takes over {@code session}, which has been set up. */
  public EmbeddedTarget(EmbeddedSession session) throws SQLException {
    this.session = session;
    this.settings = session.saveSettings();
    this.database = session.currentDatabase();
    this.temporaryTables = session.temporaryTables();
  }

  @Override
  public Session freshSession() throws SQLException {
    settings.restore();
    for (String table : session.temporaryTables()) {
      if (!temporaryTables.contains(table)) {
        session.execute("DROP TABLE " + table);
      }
    }
    session.execute("USE " + Sql.name(database));
    return session;
  }

  @Override
  public boolean isDisposable() {
    return true;
  }

  @Override
  public void close() throws SQLException {
    session.close();
  }
}
