package io.hivebraid.cli.hive;

import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Has Hive fill in a statement's variables, since their values may decide what it does. */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}$\\s]+}");
  private static final String PROBE = "hivevar:braid.probe";

  /** As in Hive's default. */
  private static final int DEEPEST = 40;

  private Variables() {}

  /** Fails on a reference that has no value, which Hive would leave in a string unnoticed. */
  public static String expand(Session session, String sql) throws SQLException {
    String text = sql;
    // A reference may be part of another's name.
    for (int depth = 0; REFERENCE.matcher(text).find(); depth++) {
      if (depth == 0 && session.get("hive.variable.substitute").equalsIgnoreCase("false")) {
        break;
      } else if (depth == DEEPEST) {
        throw new SQLException("a variable's value refers to itself");
      }
      for (String reference :
          REFERENCE.matcher(text).results().map(MatchResult::group).distinct().toList()) {
        text = text.replace(reference, required(session, reference));
      }
    }
    return text;
  }

  /** The value of a reference such as <code>${hivevar:day}</code>, if it has one. */
  public static Optional<String> value(Session session, String reference) throws SQLException {
    // The brackets keep the spaces around the value.
    session.set(PROBE, "[" + reference + "]");
    String answer = session.get(PROBE);
    return Optional.of(answer.substring(1, answer.length() - 1))
        .filter(value -> !value.equals(reference));
  }

  /** A wrapper may have passed a variable as a setting or in the environment. */
  private static String required(Session session, String reference) throws SQLException {
    Optional<String> value = value(session, reference);
    String asVariable = reference.replaceFirst("^\\$\\{(hiveconf|env):", "\\${hivevar:");
    if (value.isEmpty() && !asVariable.equals(reference)) {
      value = value(session, asVariable);
    }
    return value.orElseThrow(
        () ->
            new SQLException(
                reference + " has no value; give it one with --hivevar NAME=VALUE or --vars FILE"));
  }
}
