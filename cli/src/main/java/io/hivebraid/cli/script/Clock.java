package io.hivebraid.cli.script;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * One moment, to stand in for the functions that read the time.
 *
 * @param timestamp as Hive prints it, in the session's time zone
 * @param epochSecond the same moment
 */
public record Clock(String timestamp, long epochSecond) {
  private static final Pattern NO_ARGUMENTS = Pattern.compile("\\s*\\(\\s*\\)");

  /** The statement with a literal for each such call. Its lines stay where they are. */
  public String stop(String sql) {
    StringBuilder text = new StringBuilder();
    Matcher token = ScriptSplitter.TOKEN.matcher(sql);
    for (int at = 0; token.find(at); ) {
      Matcher call = NO_ARGUMENTS.matcher(sql).region(token.end(), sql.length());
      boolean isCall = token.start("word") >= 0 && call.lookingAt();
      String literal = literal(token.group(), isCall);
      text.append(literal == null ? token.group() : literal);
      at = token.end();
      if (literal != null && isCall) {
        text.append(ScriptSplitter.blank(call.group()));
        at = call.end();
      }
    }
    return text.toString();
  }

  private String literal(String word, boolean isCall) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "current_timestamp" -> "TIMESTAMP '" + timestamp + "'";
      case "current_date" -> "DATE '" + StringUtils.substringBefore(timestamp, " ") + "'";
      case "unix_timestamp" -> isCall ? "CAST(" + epochSecond + " AS BIGINT)" : null;
      default -> null;
    };
  }
}
