package io.hivebraid.releases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A q-file as Tez sees it. Each of its statements ends a line with a semicolon. */
final class QScript {
  final List<Statement> statements = new ArrayList<>();
  final List<String> datasets = new ArrayList<>();
  boolean skipped;

  /** A statement, and what the comments before it expect. */
  static final class Statement {
    String sql = "";
    boolean fails;
    boolean fuses;

    boolean startsWith(String words) {
      return sql.toUpperCase(Locale.ROOT).matches("(?s)\\(*(" + words + ")\\b.*");
    }
  }

  QScript(Path file) throws IOException {
    Statement next = new Statement();
    for (String line : Files.readAllLines(file)) {
      if (line.trim().startsWith("--")) {
        obey(line.trim().replaceFirst("--\\s*(tez: *)?", ""), next);
      } else if (line.endsWith(";")) {
        next.sql = (next.sql + line.substring(0, line.length() - 1)).trim();
        statements.add(next);
        next = new Statement();
      } else {
        next.sql += line + "\n";
      }
    }
  }

  private void obey(String comment, Statement next) {
    if (comment.startsWith("DATASET ")) {
      datasets.add(comment.substring("DATASET ".length()));
    }
    skipped |= comment.startsWith("SKIP_FILE");
    next.fails |= comment.startsWith("EXPECT_ERROR");
    next.fuses |= comment.matches("EXPECT_PLAN .*(Demux Operator|Multiway Join Operator).*");
  }
}
