package io.hivebraid.cli.script;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts the queries out of INSERT and CREATE TABLE AS, as text that keeps its line numbers. */
public final class InnerQueries {
  private static final Pattern QUERY_START = Pattern.compile("\\(?(SELECT|WITH|FROM)");

  private InnerQueries() {}

  /** One query for each destination. Any other statement has none, and so has INSERT VALUES. */
  public static List<String> of(ScriptStatement statement) {
    String sql = statement.sql();
    if (statement.startsWith("CREATE")) {
      return afterCreateTable(statement).stream()
          .mapToObj(start -> ScriptSplitter.blank(sql.substring(0, start)) + sql.substring(start))
          .toList();
    }
    if (!statement.startsWith("INSERT", "WITH", "FROM")) {
      return List.of();
    }
    List<Token> outline = statement.outline();
    int[] inserts =
        IntStream.range(0, outline.size())
            .filter(i -> outline.get(i).text().equals("INSERT"))
            .toArray();
    List<String> queries = new ArrayList<>();
    for (int i = 0; i < inserts.length; i++) {
      int shared = statement.offset(inserts[0]);
      int end = i + 1 < inserts.length ? inserts[i + 1] : outline.size();
      IntStream.range(inserts[i], end)
          .filter(token -> startsQuery(outline, token))
          .map(statement::offset)
          .findFirst()
          .ifPresent(
              start ->
                  queries.add(
                      sql.substring(0, shared)
                          + ScriptSplitter.blank(sql.substring(shared, start))
                          + sql.substring(start, statement.offset(end))));
    }
    return queries;
  }

  /** The offset of the query in CREATE TABLE AS. */
  public static OptionalInt afterCreateTable(ScriptStatement statement) {
    List<Token> outline = statement.outline();
    return IntStream.range(1, outline.size())
        .filter(i -> statement.startsWith("CREATE") && statement.has("TABLE"))
        .filter(i -> outline.get(i - 1).text().equals("AS") && startsQuery(outline, i))
        .map(statement::offset)
        .findFirst();
  }

  private static boolean startsQuery(List<Token> outline, int token) {
    boolean isSerdeClause =
        token + 1 < outline.size() && outline.get(token + 1).text().equals("SERDEPROPERTIES");
    return QUERY_START.matcher(outline.get(token).text()).matches() && !isSerdeClause;
  }
}
