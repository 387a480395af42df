package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the statements of one q-file, obeys its directives, and holds every query to stock Hive. */
final class QFileRun {
  private static final String CELLS = "hive.optimize.correlation.cells";

  private final QFile file;
  private final Engine engine;
  private final Script script;
  private final Datasets datasets;
  private final Map<ScriptStatement, ResultRows> stockRows = new HashMap<>();
  private final List<String> output = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  QFileRun(QFile file, Datasets datasets) {
    this.file = file;
    this.engine = file.engine();
    this.script = file.script();
    this.datasets = datasets;
  }

  void run() throws IOException, SQLException {
    Directive.validate(script);
    if (script.statements().stream().anyMatch(ScriptStatement::storesQuery)) {
      // Stock Hive must not be asked about tables that Braid wrote, so it builds its own first.
      forEachStatement("stock Hive failed: ", this::rehearse);
    }
    if (problems.isEmpty()) {
      forEachStatement("", this::test);
    }
  }

  /** What belongs in the golden file: each setting, and each statement that has a result. */
  List<String> output() {
    return output;
  }

  List<String> problems() {
    return problems;
  }

  private interface Step {
    void run(Sandbox sandbox, ScriptStatement statement) throws SQLException;
  }

  private void forEachStatement(String onError, Step step) throws IOException, SQLException {
    try (Sandbox sandbox = new Sandbox(file, datasets)) {
      sandbox.borrow(Directive.DATASET.arguments(script, engine));
      for (ScriptStatement statement : script.statements()) {
        LogExcerpt log = new LogExcerpt(SharedHive.get().logFile());
        try {
          step.run(sandbox, statement);
        } catch (SQLException e) {
          report(statement, onError + HiveErrors.summary(e) + log.firstError());
          if (!statement.isQuery()) {
            return;
          }
        }
      }
    }
  }

  private void rehearse(Sandbox sandbox, ScriptStatement statement) throws SQLException {
    if (statement.startsWith("SET") || statement.startsWith("RESET")) {
      sandbox.run(statement.sql());
    } else if (!statement.startsWith("EXPLAIN")
        && Directive.EXPECT_ERROR.arguments(statement, engine).isEmpty()) {
      stockRows.put(statement, sandbox.runStock(statement.sql()));
    }
  }

  private void test(Sandbox sandbox, ScriptStatement statement) throws SQLException {
    checkPlan(sandbox, statement);
    List<String> errors = Directive.EXPECT_ERROR.arguments(statement, engine);
    if (!errors.isEmpty()) {
      checkError(sandbox, statement, errors);
    } else if (statement.isQuery()) {
      checkQuery(sandbox, statement);
    } else {
      ResultRows rows = sandbox.run(statement.sql());
      if (!rows.values().isEmpty() || statement.startsWith("SET")) {
        print(statement, rows.lines());
      }
    }
  }

  private void checkPlan(Sandbox sandbox, ScriptStatement statement) throws SQLException {
    List<String> expected = Directive.EXPECT_PLAN.arguments(statement, engine);
    List<String> rejected = Directive.REJECT_PLAN.arguments(statement, engine);
    if (expected.isEmpty() && rejected.isEmpty()) {
      return;
    }
    String plan =
        sandbox.run((statement.startsWith("EXPLAIN") ? "" : "EXPLAIN ") + statement.sql()).text();
    List<String> faults = new ArrayList<>();
    expected.stream().filter(text -> !has(plan, text)).forEach(text -> faults.add("lacks " + text));
    rejected.stream().filter(text -> has(plan, text)).forEach(text -> faults.add("has " + text));
    if (!faults.isEmpty()) {
      report(statement, "the plan " + String.join(", and ", faults) + "\n" + plan.indent(4));
    }
  }

  /** Whether {@code output} holds {@code wanted}, which is text or a /regular expression/. */
  private static boolean has(String output, String wanted) {
    return wanted.matches("/.+/")
        ? Pattern.compile(wanted.substring(1, wanted.length() - 1)).matcher(output).find()
        : output.contains(wanted);
  }

  private void checkError(Sandbox sandbox, ScriptStatement statement, List<String> expected) {
    try {
      sandbox.run(statement.sql());
      report(statement, "succeeded, but should have failed with " + expected);
    } catch (SQLException e) {
      if (!expected.stream().allMatch(text -> has(String.valueOf(e.getMessage()), text))) {
        report(statement, "should have failed with " + expected + ", not " + HiveErrors.summary(e));
      }
      print(statement, expected.stream().map(text -> "FAILED: " + text).toList());
    }
  }

  private void checkQuery(Sandbox sandbox, ScriptStatement query) throws SQLException {
    ResultRows stock = stockRows(sandbox, query);
    ResultRows rows = sandbox.run(query.sql());
    compare(query, stock, rows, "");
    for (Map<String, String> variation : variations(query)) {
      compare(query, stock, sandbox.run(query.sql(), variation), " with " + variation);
    }
    boolean sort =
        !query.isOrdered() && !Directive.SORT_QUERY_RESULTS.arguments(script, engine).isEmpty();
    print(query, sort ? rows.lines().stream().sorted().toList() : rows.lines());
  }

  private ResultRows stockRows(Sandbox sandbox, ScriptStatement query) throws SQLException {
    try {
      return stockRows.containsKey(query) ? stockRows.get(query) : sandbox.runStock(query.sql());
    } catch (SQLException e) {
      throw new SQLException("stock Hive failed: " + HiveErrors.summary(e), e);
    }
  }

  private List<Map<String, String>> variations(ScriptStatement query) {
    List<Map<String, String>> variations = new ArrayList<>();
    counts(Directive.REDUCERS, query).forEach(n -> variations.add(Map.of(Sandbox.REDUCERS, n)));
    counts(Directive.CELLS, query).forEach(n -> variations.add(Map.of(CELLS, n)));
    return variations;
  }

  private List<String> counts(Directive directive, ScriptStatement query) {
    return directive.arguments(query, engine).stream()
        .flatMap(list -> List.of(list.split("[, ]+")).stream())
        .toList();
  }

  private void compare(
      ScriptStatement query, ResultRows stock, ResultRows braid, String circumstances) {
    RowComparison.difference(stock, braid, query.isOrdered())
        .ifPresent(how -> report(query, "differs from stock Hive" + circumstances + ": " + how));
  }

  private void print(ScriptStatement statement, List<String> result) {
    (statement.sql() + ";").lines().forEach(line -> output.add("> " + line));
    output.addAll(result);
    if (!statement.startsWith("SET")) {
      output.add("");
    }
  }

  private void report(ScriptStatement statement, String problem) {
    problems.add(file.path().getFileName() + ":" + statement.line() + ": " + problem);
  }
}
