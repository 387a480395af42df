package io.hivebraid.cli.bench;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import java.util.List;

/**
 * A script, cut at the statement to time: the one after the comment TIMED, or else the last query.
 *
 * @param before runs once
 * @param timed runs many times
 * @param after runs on stock Hive after each time; its rows are compared too
 */
public record Workload(Script before, ScriptStatement timed, Script after) {
  /** Cuts {@code script}. */
  public static Workload of(Script script) {
    List<ScriptStatement> all = script.statements();
    ScriptStatement timed =
        all.stream()
            .filter(statement -> statement.comments().contains("TIMED"))
            .findFirst()
            .or(() -> all.stream().filter(s -> s.isQuery() || s.storesQuery()).reduce((a, b) -> b))
            .orElseThrow(() -> new ScriptException(script.name(), "has no query to time"));
    int position = all.indexOf(timed);
    return new Workload(
        new Script(script.name(), all.subList(0, position)),
        timed,
        new Script(script.name(), all.subList(position + 1, all.size())));
  }

  String name() {
    return before.name();
  }
}
