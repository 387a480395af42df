package io.hivebraid.cli.history;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads what Log4j puts before a message, in the layouts of Apache Hive and its distributions. */
final class LogHeader {
  /** The level tells a record from a line of SQL that starts with a timestamp. */
  private static final Pattern START =
      Pattern.compile(
          "\uFEFF?\\[?(?:\\d\\d)?(\\d\\d)[-/](\\d\\d)[-/](\\d\\d)[T ](\\d\\d:\\d\\d:\\d\\d)([.,]\\d+)?"
              + ".{0,120}?\\b(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)\\b");

  private static final Pattern SESSION =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private LogHeader() {}

  /** The time of the record that starts on this line, as text that sorts; or null if none does. */
  static String time(String line) {
    Matcher start = START.matcher(line);
    return start.lookingAt()
        ? "20"
            + start.group(1)
            + "-"
            + start.group(2)
            + "-"
            + start.group(3)
            + " "
            + start.group(4)
            + Objects.toString(start.group(5), "")
        : null;
  }

  /** The thread's name, from the part of a line before its message. */
  static String thread(String header) {
    return StringUtils.substringBefore(StringUtils.substringAfterLast(header, "["), "]");
  }

  /** HiveServer2 puts the session's id into the name of the thread that compiles. Or null. */
  static String session(String thread) {
    Matcher session = SESSION.matcher(thread);
    return session.find() ? session.group() : null;
  }
}
