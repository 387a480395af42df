package io.hivebraid.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts one script into statements. It knows HiveQL's quotes and comments, not its grammar. */
final class ScriptSplitter {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          --(?<comment>[^\\n]*)
          | (?<block>/\\*(?!\\+).*?\\*/)  # a hint is not a comment
          | '(?:[^'\\\\]++|\\\\.)*+'
          | "(?:[^"\\\\]++|\\\\.)*+"
          | `[^`]*+`
          | (?<word>[\\w.]+)
          | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private final String name;
  private final List<ScriptStatement> statements = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private final List<String> comments = new ArrayList<>();
  private final List<String> outerWords = new ArrayList<>();
  private int line = 1;
  private int firstLine;
  private int depth;

  ScriptSplitter(String name) {
    this.name = name;
  }

  List<ScriptStatement> split(String text) {
    Matcher token = TOKEN.matcher(text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n"));
    while (token.find()) {
      accept(token);
      line += (int) token.group().chars().filter(c -> c == '\n').count();
    }
    endStatement();
    return List.copyOf(statements);
  }

  private void accept(Matcher token) {
    String text = token.group();
    if (token.group("comment") != null) {
      comments.add(token.group("comment").strip());
    } else if (token.group("block") != null) {
      // Blanked, not dropped, so that the positions in Hive's errors stay true.
      append(text.replaceAll("[^\n]", " "));
    } else if (text.equals(";")) {
      endStatement();
    } else {
      switch (text) {
        case "'", "\"", "`" ->
            throw new ScriptException(name, line, "the quote " + text + " is never closed");
        case "(" -> depth++;
        case ")" -> depth--;
        default -> {
          if (depth == 0 && token.group("word") != null) {
            outerWords.add(text.toUpperCase(Locale.ROOT));
          }
        }
      }
      append(text);
    }
  }

  private void append(String text) {
    if (sql.isEmpty()) {
      if (text.isBlank()) {
        return;
      }
      firstLine = line;
    }
    sql.append(text);
  }

  private void endStatement() {
    if (!sql.isEmpty()) {
      statements.add(
          new ScriptStatement(
              sql.toString().strip(), firstLine, List.copyOf(comments), List.copyOf(outerWords)));
      comments.clear();
    }
    sql.setLength(0);
    outerWords.clear();
    depth = 0;
  }
}
