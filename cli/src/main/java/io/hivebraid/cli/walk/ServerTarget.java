package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.hive.jdbc.HiveDriver;

/** A HiveServer2, with a new connection for each script. */
public final class ServerTarget implements Target {
  /** Prepares a new session. */
  public interface Setup {
    void apply(Session session) throws SQLException;
  }

  private final String url;
  private final Properties login;
  private final Setup setup;
  private Session session;

  /** Hive's driver gets {@code url} and {@code login} as they are. */
  public ServerTarget(String url, Properties login, Setup setup) {
    this.url = url;
    this.login = login;
    this.setup = setup;
  }

  @Override
  public Session freshSession() throws SQLException {
    close();
    session = new Session(new HiveDriver().connect(url, login));
    setup.apply(session);
    try {
      session.useBraid(true);
      session.execute("EXPLAIN SELECT 1");
    } catch (SQLException e) {
      throw new SQLException(
          "the server cannot load Braid; install it there, or name it with --jar: "
              + HiveErrors.summary(e),
          e);
    }
    return session;
  }

  @Override
  public boolean isDisposable() {
    return false;
  }

  @Override
  public void close() throws SQLException {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
