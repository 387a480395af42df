package io.hivebraid.cli.history;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.hivebraid.cli.script.Fingerprint;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Pieces runs together from the lines of HiveServer2's log. The records of one statement share a
 * query id. Those that have none belong to the statement that their thread is working on.
 */
final class RunReader {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?<=[:\\]-] )(Compiling|Executing|Completed executing) command\\(queryId=([^)\\s]+)\\)"
              + "(?:: ?|; Time taken: (\\d+(?:\\.\\d+)?(?:E-?\\d+)?) seconds)");

  private static final String REWROTE = " Braid: rewrote the plan";
  private static final String FAILED = " FAILED: ";
  private static final String RETRIED = " ATTEMPT: Execute BackupTask";

  private static final Pattern USE = Pattern.compile("use `?([^`\\s]+)`? (; )?");

  /** Statements that never end, and sessions, are forgotten beyond these bounds, oldest first. */
  private static final int MOST_CHARACTERS = 20_000_000;

  private static final int MOST_NAMES = 50_000;

  /** A statement that has been compiled. */
  private static final class Started {
    String session;
    String database;
    String sql;
    boolean rewritten;
    boolean failed;
  }

  private final Consumer<Run> runs;
  private final Cache<String, Started> byQueryId =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_CHARACTERS)
          .<String, Started>weigher((id, started) -> 200 + StringUtils.length(started.sql))
          .build();
  private final Cache<String, String> queryIdByThread = names();
  private final Cache<String, String> databaseBySession = names();

  /** The statement whose text is being read, or null. */
  private Started open;

  private String openId;
  private final StringBuilder text = new StringBuilder();

  RunReader(Consumer<Run> runs) {
    this.runs = runs;
  }

  private static Cache<String, String> names() {
    return CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MOST_NAMES).build();
  }

  void accept(String line) {
    if (open != null && LogHeader.time(line) == null) {
      if (text.length() < LogLines.LONGEST) {
        text.append('\n').append(line);
      }
      return;
    }
    endRecord();
    // Most lines are of no interest, and a search for plain text is much the quickest.
    if (line.contains(" command(queryId=")) {
      Matcher command = COMMAND.matcher(line);
      String time = LogHeader.time(line);
      if (time != null && command.find()) {
        command(time, line, command);
      }
    } else if (line.contains(REWROTE)) {
      onThread(line, REWROTE).ifPresent(started -> started.rewritten = true);
    } else if (line.contains(FAILED) && line.contains("ERROR")) {
      onThread(line, FAILED).ifPresent(started -> started.failed = true);
    } else if (line.contains(RETRIED)) {
      onThread(line, RETRIED).ifPresent(started -> started.failed = false);
    }
  }

  /** Ends the text of a statement. Log4j never splits a record between two files. */
  void endRecord() {
    if (open != null) {
      // A line that was cut off has lost no more than its header to the statement.
      open.sql = text.length() < LogLines.LONGEST - 1000 ? text.toString() : null;
      byQueryId.put(openId, open);
      open = null;
    }
  }

  private void command(String time, String line, Matcher command) {
    String id = command.group(2);
    String thread = LogHeader.thread(line.substring(0, command.start()));
    Started started = byQueryId.getIfPresent(id);
    queryIdByThread.put(thread, id);
    if (command.group(1).equals("Compiling")) {
      // Hive compiles a failed query again on a thread that does not name the session.
      open = started == null ? startedOn(thread) : started;
      open.rewritten = false;
      openId = id;
      text.setLength(0);
      text.append(line, command.end(), line.length());
    } else if (command.group(3) != null) {
      complete(time, id, started, Double.parseDouble(command.group(3)));
    } else if (started != null) {
      started.failed = false;
    }
  }

  private Started startedOn(String thread) {
    Started started = new Started();
    started.session = LogHeader.session(thread);
    started.database =
        started.session == null ? null : databaseBySession.getIfPresent(started.session);
    return started;
  }

  private void complete(String time, String id, Started started, double seconds) {
    if (started == null) {
      runs.accept(new Run(time, null, null, seconds, false, false));
      return;
    }
    runs.accept(
        new Run(time, started.database, started.sql, seconds, started.rewritten, started.failed));
    if (started.failed) {
      return;
    }
    byQueryId.invalidate(id);
    if (started.session != null && StringUtils.containsIgnoreCase(started.sql, "use")) {
      Matcher use = USE.matcher(Fingerprint.of(started.sql));
      if (use.matches()) {
        databaseBySession.put(started.session, use.group(1));
      }
    }
  }

  private Optional<Started> onThread(String line, String message) {
    return Optional.ofNullable(LogHeader.time(line))
        .map(time -> LogHeader.thread(line.substring(0, line.indexOf(message))))
        .map(queryIdByThread::getIfPresent)
        .map(byQueryId::getIfPresent);
  }
}
