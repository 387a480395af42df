package io.hivebraid.cli.walk;

import io.hivebraid.cli.script.ScriptException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What went wrong or was left out during a command. Each is told at once, and kept. */
public final class Problems {
  private final Consumer<String> listener;
  private final List<String> errors = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** Tells each to {@code listener}. */
  public Problems(Consumer<String> listener) {
    this.listener = listener;
  }

  /** Something that makes the command fail in the end. */
  public void error(ScriptException error) {
    errors.add(error.getMessage());
    listener.accept(error.getMessage());
  }

  /** Something left out on purpose, at a statement or in a file. */
  public void note(Object place, String what) {
    String note = place + ": note: " + what;
    notes.add(note);
    listener.accept(note);
  }

  public List<String> errors() {
    return List.copyOf(errors);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }
}
