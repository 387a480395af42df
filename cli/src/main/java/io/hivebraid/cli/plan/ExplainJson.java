package io.hivebraid.cli.plan;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cli.hive.Session;
import java.sql.SQLException;

/** Asks Hive for a plan, which compiles the statement and does not run it. */
public final class ExplainJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  private ExplainJson() {}

  /** The output of EXPLAIN FORMATTED. */
  public static JsonNode of(Session session, String sql) throws SQLException {
    session.set("hive.explain.user", false);
    try {
      return JSON.readTree(session.execute("EXPLAIN FORMATTED " + sql).text());
    } catch (JsonProcessingException e) {
      throw new SQLException("EXPLAIN FORMATTED gave no JSON: " + e.getOriginalMessage(), e);
    }
  }
}
