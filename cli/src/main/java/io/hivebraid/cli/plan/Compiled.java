package io.hivebraid.cli.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.hivebraid.cli.hive.Confinement;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.InnerQueries;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A statement's plan with Braid on.
 *
 * @param sql the text that was compiled
 * @param plan the output of EXPLAIN FORMATTED
 */
public record Compiled(String sql, JsonNode plan) {
  private static final Pattern BAD_DESTINATION =
      Pattern.compile("Table (not found|already exists)|Database does not exist|Permission denied");

  /** Compiles {@code sql}, and leaves Braid on. */
  public static Compiled of(Session session, String sql) throws SQLException {
    session.useBraid(true);
    return new Compiled(sql, ExplainJson.of(session, sql));
  }

  /**
   * The plan of a statement, or else those of the queries inside it, if its destination is missing,
   * out of reach or not the user's to write.
   */
  public static List<Compiled> of(Session session, ScriptStatement statement) throws SQLException {
    try {
      return List.of(of(session, statement.sql()));
    } catch (SQLException e) {
      if (!statement.storesQuery()
          || !Confinement.hasRefused(e) && !BAD_DESTINATION.matcher(HiveErrors.summary(e)).find()) {
        throw e;
      }
      List<Compiled> inner = new ArrayList<>();
      for (String query : InnerQueries.of(statement)) {
        inner.add(of(session, query));
      }
      return inner;
    }
  }

  /** Whether it is the plan of all of {@code statement}, not of a query inside. */
  public boolean isOf(ScriptStatement statement) {
    return sql.equals(statement.sql());
  }

  /** Hive's plan. */
  public ParsedOutline before() {
    return ParsedOutline.read(ParsedReport.node(plan).path("outline before:"));
  }

  /** The plan as Braid leaves it. */
  public ParsedOutline after() {
    return ParsedOutline.read(ParsedReport.node(plan).path("outline after:"));
  }

  public ParsedReport report() {
    return ParsedReport.in(plan);
  }
}
