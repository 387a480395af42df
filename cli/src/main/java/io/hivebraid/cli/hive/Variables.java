package io.hivebraid.cli.hive;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Has Hive fill in a statement's variables, since their values may decide what it does. */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[^}$\\s]+}");
  private static final String PROBE = "hivevar:braid.probe";

  private Variables() {}

  /** As in Hive, a reference that has no value stays as it is. */
  public static String expand(Session session, String sql) throws SQLException {
    String expanded = sql;
    for (String reference : references(sql)) {
      // The brackets keep the spaces around the value.
      session.set(PROBE, "[" + reference + "]");
      String value = session.get(PROBE);
      expanded = expanded.replace(reference, value.substring(1, value.length() - 1));
    }
    // A reference may be part of another's name.
    return expanded.equals(sql) ? sql : expand(session, expanded);
  }

  /** Each innermost reference, such as <code>${hivevar:day}</code>. */
  public static List<String> references(String sql) {
    return REFERENCE.matcher(sql).results().map(MatchResult::group).distinct().toList();
  }
}
