package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.script.Clock;
import io.hivebraid.cli.script.InnerQueries;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a statement with Braid on and off, and compares the rows. It changes no user's table. */
public final class Checker {
  private final Session session;
  private final int mostRows;
  private final String scratchDatabase;

  /**
   * A checker on one session.
   *
   * @param mostRows a result of more rows is compared on the server
   * @param scratchDatabase where writes go; null for the session's current database
   */
  public Checker(Session session, int mostRows, String scratchDatabase) {
    this.session = session;
    this.mostRows = mostRows;
    this.scratchDatabase = scratchDatabase;
  }

  /** One verdict for a query, and one for each destination of a write. */
  public List<CheckResult> check(String name, ScriptStatement written) throws SQLException {
    if (written.editsRows()) {
      return List.of(CheckResult.notChecked(name, "it changes rows in place"));
    }
    // A cached result would be compared with itself.
    session.set("hive.query.results.cache.enabled", false);
    // So would stock Hive's, if a failed run were repeated on its plan.
    session.set("hivevar:" + Session.FLAG + ".rerun", false);
    ScriptStatement statement = withOneClock(written);
    if (statement.isQuery()) {
      return List.of(query(name, statement.sql()));
    }
    ScratchTables scratch = new ScratchTables(session, scratchDatabase);
    try {
      return new WriteCheck(session, scratch, statement).run(name, mostRows);
    } catch (CannotRedirect e) {
      List<String> queries = InnerQueries.of(statement);
      List<CheckResult> verdicts = new ArrayList<>();
      for (String query : queries) {
        verdicts.add(
            query(partName(name, verdicts.size(), queries.size()), query)
                .except(
                    "the write, since "
                        + e.getMessage()
                        + ". The query inside it was compared, and may have another plan"));
      }
      return verdicts;
    } finally {
      // Tables that are left behind are worse news than any other error.
      scratch.drop();
    }
  }

  static String partName(String name, int index, int parts) {
    return name + (parts == 1 ? "" : " (insert " + (index + 1) + ")");
  }

  /** For a statement that has failed with Braid on, and then worked without. */
  static SQLException onlyWithBraid(SQLException error) {
    return new SQLException("fails only with Braid on: " + HiveErrors.summary(error), error);
  }

  private ScriptStatement withOneClock(ScriptStatement statement) throws SQLException {
    session.useBraid(false);
    List<Object> now =
        session
            .execute("SELECT CAST(current_timestamp AS STRING), unix_timestamp()")
            .values()
            .get(0);
    Clock clock = new Clock(now.get(0).toString(), Long.parseLong(now.get(1).toString()));
    return Script.parse("", clock.stop(statement.sql())).statements().get(0);
  }

  private CheckResult query(String name, String sql) throws SQLException {
    Comparison comparison =
        new Comparison(
            new Comparison.Side(sql, this::runStock),
            new Comparison.Side(sql, this::runBraid),
            mostRows);
    CheckResult.Rows rows = comparison.run(sql);
    ParsedReport own = Compiled.of(session, sql).report();
    ParsedReport compared =
        rows.byChecksums() ? Compiled.of(session, comparison.checksumQuery()).report() : own;
    CheckResult verdict =
        new CheckResult(
            name,
            compared.rewritten(),
            comparison.stockSeconds(),
            comparison.braidSeconds(),
            Optional.of(rows),
            Optional.empty());
    return compared.includes(own)
        ? verdict
        : verdict.except("its own plan, since checksums got other rewrites; raise --max-rows");
  }

  private Fetch runBraid(String sql, int most) throws SQLException {
    try {
      session.useBraid(true);
      return Fetch.of(session, sql, most);
    } catch (SQLException e) {
      runStock(sql, 0);
      throw onlyWithBraid(e);
    }
  }

  private Fetch runStock(String sql, int most) throws SQLException {
    session.useBraid(false);
    return Fetch.of(session, sql, most);
  }
}
