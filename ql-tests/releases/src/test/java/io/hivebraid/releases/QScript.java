package io.hivebraid.releases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * A q-file as one engine of this release sees it. Each of its statements ends a line with a
 * semicolon.
 */
final class QScript {
  static final String ENGINE = System.getProperty("engine", "tez");

  /** The prefixes of the directives that hold here: the engine, and the line, as in hive3. */
  private static final String PREFIXES =
      "(" + ENGINE + ": *|hive" + HiveVersionInfo.getVersion().charAt(0) + ": *)*";

  final List<Statement> statements = new ArrayList<>();
  final List<String> datasets = new ArrayList<>();

  /** Why the file is not run, or null. */
  String skipped;

  /** A statement, and what the comments before it expect. */
  static final class Statement {
    String sql = "";
    boolean fails;
    boolean fuses;
    boolean stockFails;
    boolean stockIsWrong;
    boolean plansOtherwise;

    boolean startsWith(String words) {
      return sql.toUpperCase(Locale.ROOT).matches("(?s)\\(*(" + words + ")\\b.*");
    }
  }

  QScript(Path file) throws IOException {
    Statement next = new Statement();
    for (String line : Files.readAllLines(file)) {
      if (line.trim().startsWith("--")) {
        obey(line.trim().replaceFirst("--\\s*" + PREFIXES, ""), next);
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
    if (comment.startsWith("SKIP_FILE")) {
      skipped = comment;
    }
    if (comment.startsWith("USE_SETTING ")) {
      Statement setting = new Statement();
      setting.sql = "SET " + comment.split(" ")[1];
      statements.add(setting);
    }
    next.stockFails |= comment.startsWith("STOCK_FAILS ");
    next.stockIsWrong |= comment.startsWith("STOCK_IS_WRONG ");
    next.plansOtherwise |= comment.startsWith("PLANS_OTHERWISE ");
    next.fails |= comment.startsWith("EXPECT_ERROR");
    next.fuses |=
        comment.matches(
            "EXPECT_PLAN .*(Demux Operator|Multiway Join Operator|Cell [A-Z]\\w+ Operator).*");
  }
}
