package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a write with Braid on and off into scratch tables, and compares those. */
final class WriteCheck {
  /** Each setting that would refuse to read a whole table: its strict value, then a lax one. */
  private static final Map<String, List<String>> STRICT =
      Map.of(
          "hive.mapred.mode", List.of("strict", "nonstrict"),
          "hive.strict.checks.no.partition.filter", List.of("true", "false"));

  private record Planned(Redirection.Copy copy, ParsedReport report) {}

  private final Session session;
  private final ScriptStatement statement;
  private final Redirection redirection;

  WriteCheck(Session session, ScratchTables scratch, ScriptStatement statement)
      throws CannotRedirect {
    this.session = session;
    this.statement = statement;
    redirection = new Redirection(session, scratch, statement);
  }

  List<CheckResult> run(String name, int mostRows) throws SQLException, CannotRedirect {
    Compiled own = Compiled.of(session, statement).get(0);
    if (!own.isOf(statement)) {
      throw new CannotRedirect("its table is missing here, or may not be written");
    }
    Planned braid = closestCopy(own.report());
    Redirection.Copy stock = redirection.copy(braid.copy.isTemporary());
    double braidSeconds;
    try {
      braidSeconds = write(braid.copy, true);
    } catch (SQLException e) {
      write(stock, false);
      throw Checker.onlyWithBraid(e);
    }
    double stockSeconds = write(stock, false);
    List<CheckResult> verdicts = new ArrayList<>();
    for (int i = 0; i < stock.tables().size(); i++) {
      Comparison comparison =
          new Comparison(allOf(stock.tables().get(i)), allOf(braid.copy.tables().get(i)), mostRows);
      CheckResult verdict =
          new CheckResult(
              Checker.partName(name, i, stock.tables().size()),
              braid.report.rewritten(),
              stockSeconds,
              braidSeconds,
              Optional.of(comparison.run(statement.sql())),
              Optional.empty());
      verdicts.add(
          braid.report.rewritesAs(own.report())
              ? verdict
              : verdict.except(
                  "its own plan, since the write to a scratch table got other rewrites"));
    }
    return verdicts;
  }

  /**
   * A temporary table ends with its session, whatever happens. But Hive gathers no column
   * statistics for one, which can change the plan, and then it takes an ordinary table.
   */
  private Planned closestCopy(ParsedReport own) throws CannotRedirect {
    Planned closest = null;
    String refusal = null;
    for (boolean isTemporary : List.of(true, false)) {
      try {
        Redirection.Copy copy = redirection.copy(isTemporary);
        Planned planned = new Planned(copy, Compiled.of(session, copy.sql()).report());
        if (planned.report.rewritesAs(own)) {
          return planned;
        }
        closest = closest == null ? planned : closest;
      } catch (SQLException e) {
        refusal = HiveErrors.summary(e);
      }
    }
    if (closest == null) {
      throw new CannotRedirect(
          "no scratch table could be made (see --scratch-database): " + refusal);
    }
    return closest;
  }

  private double write(Redirection.Copy copy, boolean withBraid) throws SQLException {
    session.useBraid(withBraid);
    long start = System.nanoTime();
    session.execute(copy.sql());
    return (System.nanoTime() - start) / 1e9;
  }

  private Comparison.Side allOf(String table) {
    return new Comparison.Side("SELECT * FROM " + table, this::read);
  }

  private Fetch read(String sql, int mostRows) throws SQLException {
    List<String> relaxed = new ArrayList<>();
    try {
      for (String key : STRICT.keySet()) {
        if (session.get(key).equalsIgnoreCase(STRICT.get(key).get(0))) {
          session.set(key, STRICT.get(key).get(1));
          relaxed.add(key);
        }
      }
      return Fetch.of(session, sql, mostRows);
    } finally {
      for (String key : relaxed) {
        session.set(key, STRICT.get(key).get(0));
      }
    }
  }
}
