package io.hivebraid.cli.history;

import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.walk.Problems;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The log files that the user's paths name, oldest first. */
public final class LogFiles {
  /** A file with no record in so many lines is no log. */
  private static final int LINES_TRIED = 10_000;

  private static final long BYTES_PER_REPORT = 50_000_000;

  private record LogFile(Path path, String firstTime, String firstLine) {}

  private final List<LogFile> files = new ArrayList<>();
  private final Charset charset;
  private final Problems problems;

  /** A folder stands for the logs in it and below it. */
  public LogFiles(List<Path> paths, Charset charset, Problems problems) throws IOException {
    this.charset = charset;
    this.problems = problems;
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
        throw new ScriptException(path.toString(), "no such file or folder");
      }
      List<Path> ignored = new ArrayList<>();
      try (Stream<Path> all =
          Files.isDirectory(path) ? Files.walk(path.resolve(".")) : Stream.of(path)) {
        for (Path file : all.filter(Files::isRegularFile).map(Path::normalize).sorted().toList()) {
          if (seen.add(file.toRealPath()) && !add(file)) {
            ignored.add(file);
          }
        }
      }
      if (!ignored.isEmpty()) {
        problems.note(
            path,
            "ignored %s, such as %s, in which no %s line starts with a time and a level"
                .formatted(
                    Figures.count(ignored.size(), "file"), ignored.get(0).getFileName(), charset));
      }
    }
    files.sort(Comparator.comparing(LogFile::firstTime));
  }

  /** Hands each finished run of a statement to {@code runs}. */
  public void read(Consumer<Run> runs, Consumer<String> progress) throws IOException {
    long total = 0;
    for (LogFile file : files) {
      total += Files.size(file.path);
    }
    RunReader reader = new RunReader(runs);
    long done = 0;
    for (LogFile file : files) {
      try (LogLines lines = new LogLines(file.path, charset)) {
        long nextReport = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
          reader.accept(line);
          if (lines.bytesRead() >= nextReport) {
            progress.accept(
                "Reading %s, at %s of all logs"
                    .formatted(file.path, Figures.percent(done + nextReport, total)));
            nextReport += BYTES_PER_REPORT;
          }
        }
      } catch (IOException e) {
        problems.error(new ScriptException(file.path.toString(), "was read only in part: " + e));
      }
      reader.endRecord();
      done += Files.size(file.path);
    }
  }

  /** Returns false for a file that is no log. */
  private boolean add(Path file) {
    try (LogLines lines = new LogLines(file, charset)) {
      String line = lines.next();
      for (int i = 0; i < LINES_TRIED && line != null; i++, line = lines.next()) {
        String time = LogHeader.time(line);
        if (time != null) {
          add(new LogFile(file, time, line));
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      problems.error(new ScriptException(file.toString(), "cannot be read: " + e));
      return true;
    }
  }

  private void add(LogFile file) {
    for (LogFile other : files) {
      if (other.firstLine.equals(file.firstLine)) {
        throw new ScriptException(
            file.path.toString(),
            "starts as " + other.path + " does, so runs would count twice; name only one of them");
      }
    }
    files.add(file);
  }
}
