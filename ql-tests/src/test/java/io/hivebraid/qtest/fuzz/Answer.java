package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.hive.HiveErrors;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * What one run gave.
 *
 * @param rows sorted, unless their order is part of the answer
 * @param error null if the run succeeded
 * @param report the line that Braid logged, or the empty string
 */
record Answer(List<String> rows, SQLException error, String report) {
  private static final int SHOWN_ROWS = 5;
  private static final int SHOWN_CHARACTERS = 400;

  private static final Pattern EXCEPTION =
      Pattern.compile("(\\w*(?:Exception|Error))\\b(?! while)");
  private static final Pattern FRAME =
      Pattern.compile(
          "\\sat ((?:org\\.apache\\.(?:hadoop\\.)?hive|io\\.hivebraid)\\.[\\w.$<>]+)\\(");

  boolean failed() {
    return error != null;
  }

  boolean isRewritten() {
    return report.startsWith("Braid: rewrote");
  }

  /** A failure is no answer, so it equals none. */
  boolean sameAs(Answer other) {
    return !failed() && !other.failed() && rows.equals(other.rows);
  }

  /** The deepest exception and the first of its frames that is Hive's or Braid's. */
  String signature() {
    // The trace of a task arrives as text, inside the message.
    String message = String.valueOf(error.getMessage());
    String trace = FRAME.matcher(message).find() ? message : ExceptionUtils.getStackTrace(error);
    String deepest = trace.substring(Math.max(0, trace.lastIndexOf("Caused by: ")));
    return first(EXCEPTION, deepest) + " at " + first(FRAME, deepest);
  }

  private static String first(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().map(match -> match.group(1)).orElse("?");
  }

  /** The error, in one line. */
  String reason() {
    String line = HiveErrors.summary(error).replace('\n', ' ');
    return line.substring(0, Math.min(line.length(), SHOWN_CHARACTERS));
  }

  /** A few lines on how this answer departs from the expected one. */
  List<String> departureFrom(Answer expected) {
    if (failed()) {
      return List.of(reason(), signature());
    }
    List<String> lines = new ArrayList<>();
    lines.add("%d rows, where stock Hive returns %d".formatted(rows.size(), expected.rows.size()));
    lines.addAll(surplus("missing: ", expected.rows, rows));
    lines.addAll(surplus("extra:   ", rows, expected.rows));
    if (lines.size() == 1) {
      lines.add("the same rows in another order");
    }
    return lines;
  }

  private static List<String> surplus(String label, List<String> rows, List<String> others) {
    List<String> left = new ArrayList<>(rows);
    others.forEach(left::remove);
    return left.stream().limit(SHOWN_ROWS).map(row -> label + row).toList();
  }
}
