package io.hivebraid.cli.script;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One statement of a script.
 *
 * @param sql its text, without comments or the closing semicolon
 * @param line the line on which it starts, counted from 1
 * @param comments the text of the {@code --} comments since the previous statement
 * @param outline its tokens outside all parentheses
 */
public record ScriptStatement(String sql, int line, List<String> comments, List<Token> outline) {
  private static final Pattern SESSION_ONLY =
      Pattern.compile(
          "(SET|RESET|USE|ADD|(DELETE (JAR|FILE|ARCHIVE)S?)|(CREATE|DROP) TEMPORARY (FUNCTION|MACRO))\\b.*",
          Pattern.DOTALL);

  private static final Pattern SOURCE =
      Pattern.compile("(?is)(?:source|!run)\\s+(['\"]?)(.+?)\\1[\\s;]*");

  /** Whether it only reads, so that it can be repeated. */
  public boolean isQuery() {
    return (sql.startsWith("(") || startsWith("SELECT", "WITH", "FROM", "VALUES"))
        && !has("INSERT");
  }

  /** Whether it writes the result of a query to a table or a directory. */
  public boolean storesQuery() {
    return !InnerQueries.of(this).isEmpty();
  }

  /** Whether it is an UPDATE, a DELETE or a MERGE. */
  public boolean editsRows() {
    return startsWith("UPDATE", "MERGE") || startsWith("DELETE") && has("FROM");
  }

  /** Whether all that it changes is lost when its session ends. */
  public boolean changesSessionOnly() {
    String words = outline.stream().map(Token::text).collect(Collectors.joining(" "));
    return !sql.startsWith("!") && SESSION_ONLY.matcher(words).matches();
  }

  /** Whether it has an ORDER BY of its own, not one in a subquery or a window. */
  public boolean isOrdered() {
    return has("ORDER");
  }

  /** Whether its first word is one of {@code keywords}, given in upper case. */
  public boolean startsWith(String... keywords) {
    return !outline.isEmpty() && List.of(keywords).contains(outline.get(0).text());
  }

  /** Whether {@code keyword}, given in upper case, stands in it outside all parentheses. */
  public boolean has(String keyword) {
    return outline.stream().anyMatch(token -> token.text().equals(keyword));
  }

  /** Whether {@code name} stands anywhere in it as a whole word, in any letter case. */
  public boolean mentions(String name) {
    return Pattern.compile("(?i)\\b" + Pattern.quote(name) + "\\b").matcher(sql).find();
  }

  /** The file that it has Hive's SOURCE or Beeline's !run read, if it is one of those. */
  public Optional<String> sourcedFile() {
    Matcher source = SOURCE.matcher(sql);
    return source.matches() ? Optional.of(source.group(2)) : Optional.empty();
  }

  /** Whether it has a plan that reads tables. */
  public boolean readsTables() {
    return isQuery() || storesQuery() || editsRows();
  }

  /** Its text without the first clause {@code keyword 'string'} or {@code keyword (...)}. */
  public Optional<String> withoutClause(String keyword) {
    for (int i = 0; i + 1 < outline.size(); i++) {
      if (outline.get(i).text().equals(keyword)
          && outline.get(i + 1).text().matches("(?s)['\"(].*")) {
        return Optional.of(sql.substring(0, offset(i)) + sql.substring(offset(i + 2)));
      }
    }
    return Optional.empty();
  }

  /** Where a token starts. Past the last one, the end of the statement. */
  int offset(int token) {
    return token < outline.size() ? outline.get(token).start() : sql.length();
  }
}
