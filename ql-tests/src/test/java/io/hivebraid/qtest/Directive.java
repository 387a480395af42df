package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An instruction to the driver, written as a comment: {@code -- NAME argument}. With a prefix, as
 * in {@code -- mr: NAME argument}, it holds on that engine only.
 */
enum Directive {
  /** For the whole file: sort the rows of queries that have no ORDER BY. */
  SORT_QUERY_RESULTS,
  /** For the whole file: lend it the tables of q-files/datasets/ARGUMENT.sql, to read only. */
  DATASET,
  /** For the whole file: do not run it. Meant for use with an engine's prefix. */
  SKIP_FILE,
  /** The plan of the next statement contains the argument: text, or a /regular expression/. */
  EXPECT_PLAN,
  /** The plan of the next statement does not contain the argument. */
  REJECT_PLAN,
  /** The next statement fails with a message that contains the argument. */
  EXPECT_ERROR,
  /** The next query is repeated with each of these numbers of reducers. */
  REDUCERS,
  /** The next query is repeated with each of these numbers of cells. */
  CELLS;

  private static final Pattern SYNTAX =
      Pattern.compile("(?:(?<engine>tez|mr): *)?(?<name>[A-Z_]+)(?: +(?<argument>.*))?");

  /** The argument of each use before {@code statement}. */
  List<String> arguments(ScriptStatement statement, Engine engine) {
    return statement.comments().stream()
        .map(SYNTAX::matcher)
        .filter(Matcher::matches)
        .filter(use -> use.group("name").equals(name()))
        .filter(use -> use.group("engine") == null || use.group("engine").equals(engine.toString()))
        .map(use -> use.group("argument") == null ? "" : use.group("argument"))
        .toList();
  }

  /** The argument of each use anywhere in {@code script}. */
  List<String> arguments(Script script, Engine engine) {
    return script.statements().stream().flatMap(s -> arguments(s, engine).stream()).toList();
  }

  /** Rejects a directive that would otherwise be passed over, and so check nothing. */
  static void validate(Script script) {
    for (ScriptStatement statement : script.statements()) {
      for (String comment : statement.comments()) {
        Matcher use = SYNTAX.matcher(comment);
        if (!use.matches()) {
          continue;
        }
        String name = use.group("name");
        if (Arrays.stream(values()).anyMatch(known -> known.name().equals(name))) {
          valueOf(name).validateUse(script, statement, use.group("argument"));
        } else if (name.matches("(EXPECT|REJECT|SORT)_.*")) {
          throw script.errorAt(statement, name + " is not one of " + Arrays.toString(values()));
        }
      }
    }
  }

  private void validateUse(Script script, ScriptStatement statement, String argument) {
    if (argument == null && this != SORT_QUERY_RESULTS && this != SKIP_FILE) {
      throw script.errorAt(statement, this + " needs an argument");
    }
    if ((this == REDUCERS || this == CELLS) && !statement.isQuery()) {
      throw script.errorAt(statement, this + " must stand before a query");
    }
  }
}
