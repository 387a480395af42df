package io.hivebraid.cli.script;

import java.util.List;
import java.util.Set;

/**
 * One statement of a script.
 *
 * @param sql its text, without comments or the closing semicolon
 * @param line the line on which it starts, counted from 1
 * @param comments the text of the {@code --} comments since the previous statement
 * @param outerWords its unquoted words outside all parentheses, in upper case
 */
public record ScriptStatement(
    String sql, int line, List<String> comments, List<String> outerWords) {
  private static final Set<String> QUERY_OPENERS = Set.of("SELECT", "WITH", "FROM", "VALUES");

  /** Whether it only reads, so that it can be repeated. */
  public boolean isQuery() {
    return (sql.startsWith("(") || QUERY_OPENERS.stream().anyMatch(this::startsWith))
        && !outerWords.contains("INSERT");
  }

  /** Whether it writes the result of a query to a table or a directory. */
  public boolean storesQuery() {
    boolean writes =
        outerWords.contains("INSERT")
            || startsWith("CREATE") && outerWords.contains("TABLE") && outerWords.contains("AS");
    return writes && !startsWith("EXPLAIN") && outerWords.contains("SELECT");
  }

  /** Whether it has an ORDER BY of its own, not one in a subquery or a window. */
  public boolean isOrdered() {
    return outerWords.contains("ORDER");
  }

  /** Whether its first word is {@code keyword}, given in upper case. */
  public boolean startsWith(String keyword) {
    return outerWords.indexOf(keyword) == 0;
  }
}
