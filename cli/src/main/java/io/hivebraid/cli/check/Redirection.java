package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.Destinations;
import io.hivebraid.cli.script.InnerQueries;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** Makes copies of a write that go to scratch tables of its destinations' layout. */
final class Redirection {
  /** The properties that shape a write. Others may name a place, such as the user's own files. */
  private static final List<String> LAYOUT =
      List.of("transactional", "transactional_properties", "bucketing_version");

  private static final Pattern PROPERTY =
      Pattern.compile("['\"](\\w+)['\"]\\s*=\\s*['\"]([\\w.]+)['\"]");

  /** The statement, and the tables that it fills, in the order of its destinations. */
  record Copy(String sql, List<String> tables, boolean isTemporary) {}

  private final Session session;
  private final ScratchTables scratch;
  private final ScriptStatement statement;
  private final List<Destinations.Name> names;

  Redirection(Session session, ScratchTables scratch, ScriptStatement statement)
      throws CannotRedirect {
    this.session = session;
    this.scratch = scratch;
    this.statement = statement;
    try {
      Destinations destinations = new Destinations(statement.sql());
      if (destinations.hasDirectory()) {
        throw new CannotRedirect("it goes to a directory");
      }
      names = destinations.tables();
    } catch (ParseException e) {
      throw new CannotRedirect("this command's parser cannot read it: " + e.getMessage());
    }
  }

  /** Creates the tables too, unless the statement does. */
  Copy copy(boolean isTemporary) throws SQLException, CannotRedirect {
    String create = isTemporary ? "CREATE TEMPORARY TABLE " : "CREATE TABLE ";
    String sql = statement.sql();
    if (statement.startsWith("CREATE")) {
      String table = scratch.newName();
      return new Copy(create + table + clausesAndQuery(), List.of(table), isTemporary);
    }
    StringBuilder copy = new StringBuilder();
    List<String> tables = new ArrayList<>();
    int copied = 0;
    for (Destinations.Name name : names) {
      String own = sql.substring(name.start(), name.end());
      String properties = layout(propertiesOf(own));
      String table = scratch.newName();
      session.execute(create + table + " LIKE " + own + properties);
      tables.add(table);
      copy.append(sql, copied, name.start()).append(table);
      copied = name.end();
    }
    return new Copy(copy + sql.substring(copied), tables, isTemporary);
  }

  /** What follows the name in CREATE TABLE AS, without the clauses that may name a place. */
  private String clausesAndQuery() throws CannotRedirect {
    String sql = statement.sql();
    int query = InnerQueries.afterCreateTable(statement).orElseThrow();
    String beforeQuery = sql.substring(names.get(0).end(), query).strip();
    ScriptStatement clauses = parse("CREATE " + StringUtils.removeEndIgnoreCase(beforeQuery, "AS"));
    Map<String, String> properties = new HashMap<>();
    PROPERTY
        .matcher(clauses.sql())
        .results()
        .forEach(each -> properties.put(each.group(1), each.group(2)));
    if (clauses.sql().matches("(?is).*\\bSTORED\\s+BY\\b.*")) {
      properties.put("storage_handler", "");
    }
    if (parse(sql.substring(0, names.get(0).start())).has("TRANSACTIONAL")) {
      properties.put("transactional", "true");
    }
    for (String keyword : List.of("LOCATION", "TBLPROPERTIES")) {
      clauses = clauses.withoutClause(keyword).map(Redirection::parse).orElse(clauses);
    }
    return clauses.sql().substring("CREATE".length())
        + layout(properties)
        + " AS "
        + sql.substring(query);
  }

  private Map<String, String> propertiesOf(String table) throws SQLException {
    Map<String, String> properties = new HashMap<>();
    for (List<Object> row : session.execute("SHOW TBLPROPERTIES " + table).values()) {
      properties.put(String.valueOf(row.get(0)).strip(), String.valueOf(row.get(1)).strip());
    }
    return properties;
  }

  private static String layout(Map<String, String> properties) throws CannotRedirect {
    // A copy of such a table may stand for the very same rows in another system.
    if (properties.containsKey("storage_handler")) {
      throw new CannotRedirect("it goes through a storage handler");
    }
    // A metastore may make any new table external, and DROP would then leave its files.
    return LAYOUT.stream()
        .filter(key -> properties.getOrDefault(key, "").matches("\\w+"))
        .map(key -> ", '" + key + "'='" + properties.get(key) + "'")
        .collect(Collectors.joining("", " TBLPROPERTIES ('external.table.purge'='true'", ")"));
  }

  private static ScriptStatement parse(String sql) {
    return Script.parse("", sql).statements().get(0);
  }
}
