package io.hivebraid.cli.data;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Snapshot;
import io.hivebraid.cli.script.Script;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;

/** Benchmark tables at one scale, as ORC with column statistics. They are generated only once. */
public abstract class GeneratedDatabase {
  private final String name;
  private final BigDecimal scale;
  private final Consumer<String> progress;

  protected GeneratedDatabase(String name, BigDecimal scale, Consumer<String> progress) {
    this.name = name;
    this.scale = scale.stripTrailingZeros();
    this.progress = progress;
  }

  protected abstract List<GeneratedTable<?>> tables(double scale);

  /** Scripts that make further tables from those. */
  protected List<Script> derivations() throws IOException {
    return List.of();
  }

  /** Puts the tables in the default database of a new Hive, generating them if not yet cached. */
  public void install(EmbeddedHive hive, Path cache) throws SQLException, IOException {
    Snapshot snapshot = new Snapshot(cache.resolve(name + "-" + scale.toPlainString()));
    if (snapshot.exists()) {
      hive.restore(snapshot);
      return;
    }
    try (HiveSession session = hive.openSession()) {
      session.set("hive.stats.kll.enable", true);
      load(session, hive.scratch());
    }
    snapshot.save(hive);
  }

  /**
   * Generates the tables in the session's database, by way of a directory that its server reads.
   */
  public void load(Session session, Path scratch) throws SQLException, IOException {
    for (GeneratedTable<?> table : tables(scale.doubleValue())) {
      announce(table.name());
      table.load(session, scratch);
    }
    for (Script script : derivations()) {
      announce(FilenameUtils.getBaseName(script.name()));
      // INSERT gathers the statistics.
      session.run(script, row -> {});
    }
  }

  private void announce(String table) {
    progress.accept("Generating " + table + " at scale " + scale.toPlainString() + " (only once)");
  }
}
