package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;

/** The Hive on which scripts are studied. */
public interface Target extends AutoCloseable {
  /** A session in which no earlier script has left settings. It ends the previous one. */
  Session freshSession() throws SQLException;

  /** Whether its tables are thrown away at the end, so that scripts may change them. */
  boolean isDisposable();

  @Override
  void close() throws SQLException;
}
