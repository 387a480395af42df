package io.hivebraid.cli.walk;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;

/** Steps through a script, and through the files that it sources. */
public final class Cursor {
  private record Frame(Script script, Iterator<ScriptStatement> rest) {}

  private final Deque<Frame> frames = new ArrayDeque<>();
  private final Charset charset;

  /** Before the first statement. Sourced files are read in {@code charset}. */
  public Cursor(Script script, Charset charset) {
    this.charset = charset;
    push(script);
  }

  /** The file that a script means: from the working directory as in Hive, or else beside it. */
  public static Path locate(Script script, String file) {
    Path beside = Path.of(script.name()).resolveSibling(file).normalize();
    return Files.exists(Path.of(file)) || !Files.exists(beside) ? Path.of(file) : beside;
  }

  /** Whether a statement is left. */
  public boolean hasNext() {
    while (!frames.isEmpty() && !frames.peek().rest.hasNext()) {
      frames.pop();
    }
    return !frames.isEmpty();
  }

  /** The next statement, as it is written. Ask {@link #hasNext} first. */
  public Place next() {
    return new Place(frames.peek().script, frames.peek().rest.next());
  }

  /** If the statement sources a file, makes that file's statements the next ones. */
  public boolean enter(Place place) throws SQLException {
    Optional<String> sourced = place.statement().sourcedFile();
    if (sourced.isEmpty()) {
      return false;
    }
    Path file = locate(place.script(), sourced.get());
    if (frames.stream().anyMatch(frame -> isSame(Path.of(frame.script.name()), file))) {
      throw new SQLException(file + " sources itself");
    }
    try {
      push(Script.read(file, charset));
    } catch (ScriptException e) {
      throw new SQLException("cannot source " + e.getMessage(), e);
    }
    return true;
  }

  private void push(Script script) {
    frames.push(new Frame(script, script.statements().iterator()));
  }

  private static boolean isSame(Path one, Path other) {
    return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
