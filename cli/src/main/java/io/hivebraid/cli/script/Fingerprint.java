package io.hivebraid.cli.script;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is left of a statement without its literals, comments, spacing and letter case. */
public final class Fingerprint {
  private static final Pattern NUMBER = Pattern.compile("\\.?\\d[\\d.]*(e\\d*)?(bd|[lsydf])?");
  private static final String LITERAL = "? ";

  private Fingerprint() {}

  /** Tokens with a space after each. A list of literals, of any length, is one question mark. */
  public static String of(String sql) {
    StringBuilder text = new StringBuilder();
    Matcher token = ScriptSplitter.TOKEN.matcher(sql);
    while (token.find()) {
      char first = sql.charAt(token.start());
      if (token.start("comment") >= 0
          || token.start("block") >= 0
          || Character.isWhitespace(first)) {
        continue;
      }
      String word = token.group().toLowerCase(Locale.ROOT);
      if (first == '\'' || first == '"' || NUMBER.matcher(word).matches()) {
        // Its sign, and the list that it continues.
        removeEnd(text, "- ");
        removeEnd(text, LITERAL + ", ");
        text.append(LITERAL);
      } else {
        text.append(word).append(' ');
      }
    }
    return text.toString();
  }

  private static void removeEnd(StringBuilder text, String end) {
    int start = text.length() - end.length();
    if (start >= 0 && text.indexOf(end, start) == start) {
      text.setLength(start);
    }
  }
}
