package io.hivebraid.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hivebraid.cli.check.ScratchTables;
import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C, stops a server's statement, and holds the JVM until the command has cleaned up. */
final class Interruption {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  private final CountDownLatch finished = new CountDownLatch(1);
  private volatile Session session;

  Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
  }

  /** Names the session to stop. */
  void watch(Session current) {
    session = current;
  }

  /** Lets the JVM end. */
  void finish() {
    finished.countDown();
  }

  private void interrupt() {
    if (session == null || finished.getCount() == 0) {
      return;
    }
    Progress.report("Stopping, and dropping the scratch tables");
    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    do {
      if (Instant.now().isAfter(deadline)) {
        Main.complain("the server does not answer; drop any table " + ScratchTables.PREFIX + "*");
        return;
      }
      try {
        session.interrupt();
      } catch (SQLException e) {
        // The statement has ended meanwhile, or the next round tries again.
      }
    } while (!Uninterruptibles.awaitUninterruptibly(finished, 200, TimeUnit.MILLISECONDS));
  }
}
