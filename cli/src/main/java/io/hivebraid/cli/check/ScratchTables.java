package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Names tables that no one else has, and drops them afterwards. */
public final class ScratchTables {
  /** How each name starts. */
  public static final String PREFIX = "braid_check_";

  private final Session session;
  private final String database;
  private final List<String> names = new ArrayList<>();

  ScratchTables(Session session, String database) throws SQLException {
    this.session = session;
    this.database = database == null ? session.currentDatabase() : database;
    // A mistyped name must not pass for a database in which the user may not write.
    session.execute("SHOW TABLES IN " + Sql.name(this.database) + " LIKE '" + PREFIX + "'");
  }

  /** A full name in backquotes. The table need not come to exist. */
  String newName() {
    String name = PREFIX + UUID.randomUUID().toString().replace("-", "");
    names.add(name);
    return Sql.name(database, name);
  }

  void drop() throws SQLException {
    SQLException failure = null;
    for (String name : names) {
      try {
        // A user who was not allowed to create it may not be allowed to ask for a DROP.
        String show = "SHOW TABLES IN %s LIKE '%s'".formatted(Sql.name(database), name);
        if (!session.cleanUp(show).values().isEmpty()) {
          session.cleanUp("DROP TABLE " + Sql.name(database, name) + " PURGE");
        }
      } catch (SQLException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw new SQLException(
          "tables named %s.%s* may be left, and can be dropped: %s"
              .formatted(database, PREFIX, HiveErrors.summary(failure)),
          failure);
    }
  }
}
