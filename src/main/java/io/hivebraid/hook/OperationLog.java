package io.hivebraid.hook;

import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.slf4j.LoggerFactory;

/** The log of one statement, which HiveServer2 sends to the client. */
public final class OperationLog {
  private OperationLog() {}

  public static void print(String line) {
    console().printInfo(line);
  }

  static void printError(String line) {
    console().printError(line);
  }

  /** HiveServer2 copies the driver's logger to the operation log at every logging level. */
  private static SessionState.LogHelper console() {
    return new SessionState.LogHelper(LoggerFactory.getLogger(Driver.class));
  }
}
