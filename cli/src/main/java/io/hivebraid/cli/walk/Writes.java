package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;

/** How a walk follows the statements that change the tables of a disposable Hive. */
public interface Writes {
  /** Gives the tables what later statements need. Braid is off. */
  void follow(Session session, ScriptStatement statement) throws SQLException;

  /** Stock Hive runs each one. */
  static Writes inFull() {
    return (session, statement) -> session.execute(statement.sql());
  }
}
