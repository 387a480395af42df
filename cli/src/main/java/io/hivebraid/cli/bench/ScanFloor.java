package io.hivebraid.cli.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import io.hivebraid.cli.plan.ExplainJson;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The least that any plan must do: read, once, each column that a statement needs. */
final class ScanFloor {
  static final Map<String, Object> SETTINGS = Map.of("hive.compute.query.using.stats", false);

  private ScanFloor() {}

  /** A query that counts the values of those columns. */
  static String query(Session session, String sql) throws SQLException {
    Map<String, Set<String>> counts = new LinkedHashMap<>();
    for (JsonNode scan : ExplainJson.of(session, sql).findValues("TableScan")) {
      if (!scan.has("table:") || scan.path("isTempTable:").asBoolean()) {
        continue;
      }
      String table = Sql.name(scan.get("database:").asText(), scan.get("table:").asText());
      Set<String> terms = counts.computeIfAbsent(table, key -> new TreeSet<>(List.of("count(*)")));
      scan.path("columns:")
          .forEach(column -> terms.add("count(" + Sql.name(column.asText()) + ")"));
    }
    return counts.entrySet().stream()
        .map(table -> "SELECT " + String.join(" + ", table.getValue()) + " FROM " + table.getKey())
        .collect(Collectors.joining(" UNION ALL "));
  }
}
