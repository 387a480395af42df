package io.hivebraid.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Cuts one script into statements. It knows HiveQL's quotes and comments, not its grammar. */
final class ScriptSplitter {
  static final Pattern TOKEN =
      Pattern.compile(
          """
          (?:-- | (?m:^)[\\ \\t]*\\#) (?<comment>[^\\n]*)
          | (?<block>/\\*(?!\\+).*?\\*/)  # a hint is not a comment
          | '(?:[^'\\\\]++|\\\\.)*+'
          | "(?:[^"\\\\]++|\\\\.)*+"
          | `[^`]*+`
          | (?<word>(?:[\\w.]|\\$\\{[^}\\s]*+})++)
          | /\\*(?!\\+)
          | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  /** In SET, ADD and DFS, which Hive does not parse as SQL, these characters may be a glob. */
  private static final Pattern TAKES_GLOBS = Pattern.compile("(?is)(SET|ADD|DFS)\\s.*\\S");

  private static final Set<String> OPENERS = Set.of("'", "\"", "`", "/*");

  private final String name;
  private final String script;
  private final List<ScriptStatement> statements = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private final List<String> comments = new ArrayList<>();
  private final List<Token> outline = new ArrayList<>();
  private int line = 1;
  private int firstLine;
  private int depth;

  ScriptSplitter(String name, String text) {
    this.name = name;
    this.script = text.replaceAll("\r\n?", "\n");
  }

  List<ScriptStatement> split() {
    Matcher token = TOKEN.matcher(script);
    for (int at = 0; token.find(at); ) {
      int next = accept(token);
      line += StringUtils.countMatches(script.substring(at, next), '\n');
      at = next;
    }
    endStatement();
    return List.copyOf(statements);
  }

  /** Returns the offset from which to read on. */
  private int accept(Matcher token) {
    String text = token.group();
    if (token.group("comment") != null) {
      comments.add(token.group("comment").strip());
    } else if (text.equals("!") && sql.isEmpty()) {
      // One of Beeline's own commands, which ends with its line.
      append(script.substring(token.start()).lines().findFirst().orElseThrow());
      int end = token.start() + sql.length();
      endStatement();
      return end;
    } else if (text.startsWith("/*") && TAKES_GLOBS.matcher(sql).matches()) {
      append("/*");
      return token.start() + 2;
    } else if (token.group("block") != null) {
      // Blanked, not dropped, so that the positions in Hive's errors stay true.
      append(blank(text));
    } else if (text.equals("\u00A0")) {
      // A no-break space, as in a query that was copied from a web page.
      append(" ");
    } else if (text.equals(";")) {
      endStatement();
    } else if (OPENERS.contains(text)) {
      throw new ScriptException(name, line, text + " is never closed");
    } else {
      note(text, token.group("word") != null);
      append(text);
    }
    return token.end();
  }

  /** As many spaces, on the same lines. */
  static String blank(String text) {
    return text.replaceAll("[^\n]", " ");
  }

  private void note(String text, boolean isWord) {
    String upper = text.toUpperCase(Locale.ROOT);
    int last = outline.size() - 1;
    if (depth == 0 && !text.isBlank()) {
      outline.add(new Token(upper, sql.length()));
    } else if (isWord && outline.get(last).text().equals("(")) {
      outline.set(last, new Token("(" + upper, outline.get(last).start()));
    }
    depth += text.equals("(") ? 1 : text.equals(")") && depth > 0 ? -1 : 0;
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
              sql.toString().strip(), firstLine, List.copyOf(comments), List.copyOf(outline)));
      comments.clear();
    }
    sql.setLength(0);
    outline.clear();
    depth = 0;
  }
}
