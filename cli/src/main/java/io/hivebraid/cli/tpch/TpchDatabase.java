package io.hivebraid.cli.tpch;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.script.Script;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The TPC-H tables at one scale, as ORC with statistics, and two tables derived from them. They
 * stay in the warehouse, so only a table that is missing or was changed is loaded again.
 */
public final class TpchDatabase {
  /** Each is made by the script of its name, from lineitem. */
  private static final List<String> DERIVED = List.of("clicks", "edges");

  /** Every table, in an order in which they can be loaded. */
  public static final List<String> TABLES =
      Stream.concat(TpchTable.getTables().stream().map(TpchTable::getTableName), DERIVED.stream())
          .toList();

  /** Set last, to the table's size, so that a load cut short or a later write shows. */
  private static final String LOADED_SIZE = "braid.loaded.size";

  private final EmbeddedHive hive;
  private final HiveSession session;
  private final BigDecimal scale;

  /** The database for {@code scale}, where 1 gives six million rows of lineitem. */
  public TpchDatabase(EmbeddedHive hive, HiveSession session, BigDecimal scale) {
    this.hive = hive;
    this.session = session;
    this.scale = scale.stripTrailingZeros();
  }

  /** Makes this the session's current database, with at least {@code tables} in it. */
  public void use(List<String> tables, Consumer<String> progress) throws SQLException, IOException {
    String name = "tpch_" + scale.toPlainString().replace('.', '_');
    session.execute("CREATE DATABASE IF NOT EXISTS " + name);
    session.execute("USE " + name);
    List<String> existing = session.execute("SHOW TABLES").lines();
    for (String table : tables) {
      if (!existing.contains(table) || !isIntact(table)) {
        progress.accept("Loading " + table + " at scale " + scale.toPlainString());
        load(table);
      }
    }
  }

  private boolean isIntact(String table) throws SQLException {
    Map<Object, Object> properties = properties(table);
    return properties.containsKey(LOADED_SIZE)
        && properties.get(LOADED_SIZE).equals(properties.get("totalSize"));
  }

  private void load(String table) throws SQLException, IOException {
    session.execute("DROP TABLE IF EXISTS " + table);
    if (DERIVED.contains(table)) {
      // INSERT gathers the statistics.
      session.run(Script.read(TpchDatabase.class.getResource(table + ".sql")), row -> {});
    } else {
      generate(TpchTable.getTable(table));
      session.execute("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR COLUMNS");
    }
    session.execute(
        "ALTER TABLE %s SET TBLPROPERTIES ('%s'='%s')"
            .formatted(table, LOADED_SIZE, properties(table).get("totalSize")));
  }

  private void generate(TpchTable<?> table) throws SQLException, IOException {
    String name = table.getTableName();
    Path files = Files.createTempDirectory(hive.scratch(), name);
    int parts = fileCount(table);
    IntStream.rangeClosed(1, parts)
        .parallel()
        .forEach(
            part -> {
              try {
                TpchFile.write(
                    table, scale.doubleValue(), part, parts, files.resolve("part-" + part));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    session.execute(
        "CREATE TABLE %s (%s) STORED AS ORC".formatted(name, TpchFile.columnList(table)));
    session.execute(
        "LOAD DATA INPATH '%s' INTO TABLE %s"
            .formatted(files.toString().replaceAll("['\\\\]", "\\\\$0"), name));
  }

  /** Depends on the scale alone, so that every machine reads the same files. */
  private int fileCount(TpchTable<?> table) {
    boolean large = table == TpchTable.LINE_ITEM || table == TpchTable.ORDERS;
    return large ? (int) Math.ceil(2 * scale.doubleValue()) : 1;
  }

  private Map<Object, Object> properties(String table) throws SQLException {
    return session.execute("SHOW TBLPROPERTIES " + table).values().stream()
        .filter(row -> row.get(1) != null)
        .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1), (first, second) -> first));
  }
}
