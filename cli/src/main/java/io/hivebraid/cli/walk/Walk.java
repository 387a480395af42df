package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.Confinement;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Variables;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** Hears of such a statement that cannot be compiled here, through no fault of its own. */
    default void skip(Place place, String reason) {}
  }

  private static final Pattern MISSING =
      Pattern.compile(
          "(?:Table not found|Database does not exist:|Invalid function) '?(?:\\w+\\.)?(\\w+)");
  private static final Pattern SETS_ENGINE =
      Pattern.compile("(?is)SET\\s+(?:hiveconf:)?hive\\.execution\\.engine\\s*=\\s*(.*)");

  private final boolean disposable;
  private final Writes writes;
  private final Problems problems;
  private final Charset charset;
  private final boolean isEngineGiven;

  /** The statements that would have made a table, a database or a function, and were not run. */
  private final List<ScriptStatement> heldBack = new ArrayList<>();

  /** An engine that the script has asked for, and that Hive 4 does not have; or null. */
  private String foreignEngine;

  /**
   * A walk on a Hive whose tables are {@code disposable}, or not.
   *
   * @param isEngineGiven whether the user has named an engine to stand in for those Hive 4 lacks
   */
  public Walk(
      boolean disposable,
      Writes writes,
      Problems problems,
      Charset charset,
      boolean isEngineGiven) {
    this.disposable = disposable;
    this.writes = writes;
    this.problems = problems;
    this.charset = charset;
    this.isEngineGiven = isEngineGiven;
  }

  /** Goes on after an error, unless that leaves the session other than the script expects. */
  public void through(Session session, Script script, Visitor visitor) {
    foreignEngine = null;
    for (Cursor cursor = new Cursor(script, charset); cursor.hasNext(); ) {
      Place place = cursor.next();
      try {
        if (!isForShell(place.statement())) {
          place = place.filled(session);
        }
        if (isForShell(place.statement())) {
          problems.note(place, "skipped, as it is not SQL");
        } else if (!cursor.enter(place)) {
          step(session, place, visitor);
        }
      } catch (SQLException e) {
        if (!goesOnAfter(place, e, visitor)) {
          problems.note(place, "the rest of the script is skipped");
          return;
        }
      }
    }
  }

  private static boolean isForShell(ScriptStatement statement) {
    return statement.startsWith("DFS")
        || statement.sql().startsWith("!") && statement.sourcedFile().isEmpty();
  }

  private void step(Session session, Place place, Visitor visitor) throws SQLException {
    ScriptStatement statement = place.statement();
    if (statement.changesSessionOnly()) {
      setUp(session, statement);
      return;
    }
    if (!disposable && statement.startsWith("CREATE", "ALTER")) {
      heldBack.add(statement);
    }
    if (statement.readsTables() && foreignEngine != null && !isEngineGiven) {
      skip(
          place,
          "its script sets hive.execution.engine="
              + foreignEngine
              + ", which Braid does not run on; try --engine tez",
          visitor);
    } else if (statement.readsTables()) {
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

  private void setUp(Session session, ScriptStatement statement) throws SQLException {
    Matcher setsEngine = SETS_ENGINE.matcher(statement.sql());
    if (setsEngine.matches()) {
      String engine = Variables.expand(session, setsEngine.group(1));
      foreignEngine = engine.matches("(?i)tez|mr") ? null : engine;
      if (foreignEngine != null) {
        return;
      }
    }
    session.execute(statement.sql());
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
      if (!Confinement.hasRefused(e)) {
        throw e;
      }
      Optional<String> inside = statement.withoutClause("LOCATION");
      if (inside.isPresent() && statement.startsWith("CREATE")) {
        writes.follow(session, Script.parse("", inside.get()).statements().get(0));
        problems.note(place, "created without its LOCATION, which is " + Confinement.REFUSAL);
      } else {
        problems.note(place, "left unwritten, as its destination is " + Confinement.REFUSAL);
      }
    }
  }

  private boolean goesOnAfter(Place place, SQLException error, Visitor visitor) {
    ScriptStatement statement = place.statement();
    String summary = HiveErrors.summary(error);
    // Most statements need none of a script's jars, and those that do fail by themselves.
    if (statement.startsWith("ADD")
        || statement.startsWith("CREATE") && statement.has("FUNCTION")) {
      heldBack.add(statement);
      problems.note(place, "going on without it: " + summary);
      return true;
    }
    Matcher missing = MISSING.matcher(summary);
    if (missing.find()
        && heldBack.stream()
            .anyMatch(other -> other != statement && other.mentions(missing.group(1)))) {
      if (statement.startsWith("CREATE")) {
        heldBack.add(statement);
      }
      skip(place, "it needs " + missing.group(1) + ", which has not been created here", visitor);
    } else {
      problems.error(place.error(error));
    }
    return !statement.changesSessionOnly();
  }

  private void skip(Place place, String reason, Visitor visitor) {
    problems.note(place, "skipped, as " + reason);
    if (place.statement().readsTables()) {
      visitor.skip(place, reason);
    }
  }
}
