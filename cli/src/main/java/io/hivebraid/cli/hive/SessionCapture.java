package io.hivebraid.cli.hive;

import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.session.HiveSessionHook;
import org.apache.hive.service.cli.session.HiveSessionHookContext;

/** Hands the server's side of a new session to the thread that is connecting. */
public final class SessionCapture implements HiveSessionHook {
  private static final ThreadLocal<SessionState> OPENED = new ThreadLocal<>();

  @Override
  public void run(HiveSessionHookContext context) {
    OPENED.set(SessionState.get());
  }

  static SessionState take() {
    SessionState state = OPENED.get();
    OPENED.remove();
    return state;
  }
}
