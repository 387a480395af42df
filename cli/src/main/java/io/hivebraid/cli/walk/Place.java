package io.hivebraid.cli.walk;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;

/** A statement, with its variables filled in, and the script that it stands in. */
public record Place(Script script, ScriptStatement statement) {
  @Override
  public String toString() {
    return script.name() + ":" + statement.line();
  }
}
