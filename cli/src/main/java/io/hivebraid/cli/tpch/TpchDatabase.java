package io.hivebraid.cli.tpch;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.Snapshot;
import io.hivebraid.cli.script.Script;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The TPC-H tables at one scale and two derived from them, as ORC with column statistics. */
public final class TpchDatabase {
  /** Each is made by the script of its name, from lineitem. */
  private static final List<String> DERIVED = List.of("clicks", "edges");

  private final BigDecimal scale;
  private final Consumer<String> progress;

  /** The database for {@code scale}, where 1 gives six million rows of lineitem. */
  public TpchDatabase(BigDecimal scale, Consumer<String> progress) {
    this.scale = scale.stripTrailingZeros();
    this.progress = progress;
  }

  /** Puts the tables in the default database of a new Hive, generating them if not yet cached. */
  public void install(EmbeddedHive hive, Path cache) throws SQLException, IOException {
    Snapshot snapshot = new Snapshot(cache.resolve("tpch-" + scale.toPlainString()));
    if (snapshot.exists()) {
      hive.restore(snapshot);
      return;
    }
    try (HiveSession session = hive.openSession()) {
      session.set("hive.stats.kll.enable", true);
      for (TpchTable<?> table : TpchTable.getTables()) {
        announce(table.getTableName());
        load(table, session, hive.scratch());
      }
      for (String table : DERIVED) {
        announce(table);
        // INSERT gathers the statistics.
        session.run(Script.read(TpchDatabase.class.getResource(table + ".sql")), row -> {});
      }
    }
    snapshot.save(hive);
  }

  private void announce(String table) {
    progress.accept("Generating " + table + " at scale " + scale.toPlainString() + " (only once)");
  }

  private void load(TpchTable<?> table, HiveSession session, Path scratch)
      throws SQLException, IOException {
    String name = table.getTableName();
    Path files = Files.createTempDirectory(scratch, name);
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
    session.execute("ANALYZE TABLE " + name + " COMPUTE STATISTICS FOR COLUMNS");
  }

  /** Depends on the scale alone, so that every machine reads the same files. */
  private int fileCount(TpchTable<?> table) {
    boolean large = table == TpchTable.LINE_ITEM || table == TpchTable.ORDERS;
    return large ? (int) Math.ceil(2 * scale.doubleValue()) : 1;
  }
}
