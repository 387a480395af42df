package io.hivebraid.cli.script;

/** A fault in a script, with a message fit to show to its author. */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A fault at one line of the script called {@code name}. */
  public ScriptException(String name, int line, String problem) {
    super(name + ":" + line + ": " + problem);
  }

  /** A fault whose message already says where it is. */
  public ScriptException(String message) {
    super(message);
  }

  /** A fault in the script as a whole. */
  public ScriptException(String name, String problem) {
    super(name + ": " + problem);
  }
}
