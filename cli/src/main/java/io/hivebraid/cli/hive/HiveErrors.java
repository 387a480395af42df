package io.hivebraid.cli.hive;

import java.sql.SQLException;
import java.util.List;

/** Shortens Hive's error messages, which may have whole stack traces inside them. */
public final class HiveErrors {
  private static final String CAUSE = "Caused by: ";

  private HiveErrors() {}

  /** The deepest cause if the message holds a stack trace, or else the message itself. */
  public static String summary(SQLException error) {
    String message = String.valueOf(error.getMessage());
    List<String> causes = message.lines().filter(line -> line.startsWith(CAUSE)).toList();
    if (!causes.isEmpty()) {
      return causes.get(causes.size() - 1).substring(CAUSE.length());
    }
    return message
        .replaceFirst("(?s)\n\\s+at .*", "")
        .replaceFirst("^Error while \\w+ statement: (FAILED: )?", "")
        .strip();
  }
}
