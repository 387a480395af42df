package io.hivebraid.qtest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What Hive logs from now on. JDBC's errors lack the stack trace that the log has. */
final class LogExcerpt {
  private static final int LINES_SHOWN = 14;

  private final Path log;
  private final long start;

  LogExcerpt(Path log) throws IOException {
    this.log = log;
    this.start = Files.size(log);
  }

  /** The top of the deepest cause of the first error, on lines of its own. */
  String firstError() throws IOException {
    List<String> lines;
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(start);
      lines =
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .lines()
              .dropWhile(line -> !line.matches("\\S+ ERROR .*"))
              .toList();
    }
    int cause = 0;
    int end = Math.min(1, lines.size());
    for (; end < lines.size() && !lines.get(end).matches("\\d{4}-\\d\\d-.*"); end++) {
      if (lines.get(end).startsWith("Caused by: ")) {
        cause = end;
      }
    }
    List<String> shown = lines.subList(cause, Math.min(end, cause + LINES_SHOWN));
    return "\n" + String.join("\n", shown).indent(4) + "    (more in " + log + ")";
  }
}
