package io.hivebraid.cli.walk;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Variables;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.List;

/** A statement, and the script that it stands in. */
public record Place(Script script, ScriptStatement statement) {
  /** With the statement's variables filled in. Hive does that itself for a SET. */
  public Place filled(Session session) throws SQLException {
    String sql =
        statement.startsWith("SET") ? statement.sql() : Variables.expand(session, statement.sql());
    if (sql.equals(statement.sql())) {
      return this;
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
        script,
        new ScriptStatement(
            filled.sql(), statement.line(), statement.comments(), filled.outline()));
  }

  /** Hive's error, at the line that it means. */
  public ScriptException error(SQLException error) {
    return script.errorAt(statement, error);
  }

  @Override
  public String toString() {
    return script.name() + ":" + statement.line();
  }
}
