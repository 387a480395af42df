package io.hivebraid.cli.walk;

import com.fasterxml.jackson.databind.JsonNode;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import io.hivebraid.cli.plan.ExplainJson;
import io.hivebraid.cli.script.InnerQueries;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows writes without running a query: a table stays empty, and gets Hive's estimated size. */
public final class StandIns implements Writes {
  private static final Pattern SIZE = Pattern.compile("Num rows: (\\d+) Data size: (\\d+)");

  private final Set<String> tables = new HashSet<>();

  @Override
  public void follow(Session session, ScriptStatement statement) throws SQLException {
    String sql = statement.sql();
    if (statement.storesQuery()) {
      JsonNode plan = ExplainJson.of(session, sql);
      OptionalInt query = InnerQueries.afterCreateTable(statement);
      if (query.isPresent()) {
        int start = query.getAsInt();
        session.execute(
            "%sSELECT * FROM (%s) stand_in LIMIT 0"
                .formatted(sql.substring(0, start), sql.substring(start)));
      }
      for (JsonNode sink : plan.findValues("File Output Operator")) {
        recordSize(session, sink);
      }
    } else if (!statement.editsRows() && !wouldForgetSize(statement)) {
      session.execute(sql);
    }
  }

  private boolean wouldForgetSize(ScriptStatement statement) {
    return statement.startsWith("ANALYZE") && tables.stream().anyMatch(statement::mentions);
  }

  /** Only for a table that has no rows. A partitioned one has no partition to hold a size. */
  private void recordSize(Session session, JsonNode sink) throws SQLException {
    String[] name = sink.path("table:").path("name:").asText().split("\\.");
    Matcher size = SIZE.matcher(sink.path("Statistics:").asText());
    if (name.length != 2 || !size.find()) {
      return;
    }
    String table = Sql.name(name);
    if (session.execute("SELECT * FROM " + table + " LIMIT 1").values().isEmpty()) {
      session.execute(
          "ALTER TABLE %s UPDATE STATISTICS SET ('numRows'='%s', 'rawDataSize'='%s')"
              .formatted(table, size.group(1), size.group(2)));
      tables.add(name[1]);
    }
  }
}
