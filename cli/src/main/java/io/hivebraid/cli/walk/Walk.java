package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.Confinement;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Variables;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/**
 * Goes through scripts and shows each query to a visitor. It runs the statements that set up the
 * session. Those that change tables are followed on a disposable Hive, and never sent to a server.
 */
public final class Walk {
  /** What a command does with each statement that reads tables. It must change none. */
  public interface Visitor {
    void visit(Session session, Place place) throws SQLException;
  }

  private static final Pattern MISSING =
      Pattern.compile("(?:Table not found|Database does not exist:) '?(?:\\w+\\.)?(\\w+)");

  private final boolean disposable;
  private final Writes writes;
  private final Problems problems;
  private final List<ScriptStatement> heldBack = new ArrayList<>();

  /** A walk on a Hive whose tables are {@code disposable}, or not. */
  public Walk(boolean disposable, Writes writes, Problems problems) {
    this.disposable = disposable;
    this.writes = writes;
    this.problems = problems;
  }

  /** Goes on after an error, unless that leaves the session other than the script expects. */
  public void through(Session session, Script script, Visitor visitor) {
    for (ScriptStatement written : script.statements()) {
      Place place = new Place(script, written);
      try {
        if (written.sql().startsWith("!") || written.startsWith("DFS", "SOURCE")) {
          problems.note(place, "skipped, as it is not SQL");
          continue;
        }
        place = expand(session, place);
        step(session, place, visitor);
      } catch (SQLException e) {
        report(place, e);
        if (place.statement().changesSessionOnly()) {
          problems.note(place, "the rest of the script is skipped");
          return;
        }
      }
    }
  }

  private static Place expand(Session session, Place place) throws SQLException {
    ScriptStatement written = place.statement();
    String sql =
        written.startsWith("SET") ? written.sql() : Variables.expand(session, written.sql());
    if (sql.equals(written.sql())) {
      return place;
    }
    List<ScriptStatement> parsed;
    try {
      parsed = Script.parse("with its variables", sql).statements();
    } catch (ScriptException e) {
      throw new SQLException(e.getMessage(), e);
    }
    if (parsed.size() != 1) {
      throw new SQLException("with its variables filled in, this is not one statement");
    }
    ScriptStatement filled = parsed.get(0);
    return new Place(
        place.script(),
        new ScriptStatement(filled.sql(), written.line(), written.comments(), filled.outline()));
  }

  private void step(Session session, Place place, Visitor visitor) throws SQLException {
    ScriptStatement statement = place.statement();
    if (statement.changesSessionOnly()) {
      session.execute(statement.sql());
      return;
    }
    if (!disposable && statement.startsWith("CREATE", "ALTER")) {
      heldBack.add(statement);
    }
    if (statement.isQuery() || statement.storesQuery() || statement.editsRows()) {
      visitor.visit(session, place);
    }
    if (statement.isQuery() || statement.startsWith("EXPLAIN", "SHOW", "DESCRIBE", "DESC")) {
      return;
    }
    if (disposable) {
      follow(session, place);
    } else {
      checkSyntax(statement);
    }
  }

  /** A mistyped SELECT must not pass for a statement that is held back. */
  private static void checkSyntax(ScriptStatement statement) throws SQLException {
    try {
      new ParseDriver().parse(statement.sql());
    } catch (ParseException e) {
      // Which words are reserved depends on the server, so only the first one is judged.
      if (e.getMessage().startsWith("line 1:0 ")) {
        throw new SQLException("ParseException " + e.getMessage(), e);
      }
    }
  }

  private void follow(Session session, Place place) throws SQLException {
    ScriptStatement statement = place.statement();
    session.useBraid(false);
    try {
      writes.follow(session, statement);
    } catch (SQLException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      Optional<String> inside = statement.withoutClause("LOCATION");
      if (inside.isPresent() && statement.startsWith("CREATE")) {
        writes.follow(session, Script.parse("", inside.get()).statements().get(0));
        problems.note(place, "created without its LOCATION, which is " + Confinement.REFUSAL);
      } else {
        problems.note(place, "not run, as it would write " + Confinement.REFUSAL);
      }
    }
  }

  private static boolean isRefusal(SQLException error) {
    return ExceptionUtils.getStackTrace(error).contains(Confinement.REFUSAL);
  }

  private void report(Place place, SQLException error) {
    Matcher missing = MISSING.matcher(HiveErrors.summary(error));
    if (missing.find()
        && heldBack.stream()
            .anyMatch(other -> other != place.statement() && other.mentions(missing.group(1)))) {
      problems.note(
          place, "skipped, as it needs " + missing.group(1) + ", which is not created on a server");
      return;
    }
    problems.error(place.script().errorAt(place.statement(), error));
    for (String reference : Variables.references(place.statement().sql())) {
      problems.note(place, reference + " has no value; give it one with --hivevar NAME=VALUE");
    }
  }
}
