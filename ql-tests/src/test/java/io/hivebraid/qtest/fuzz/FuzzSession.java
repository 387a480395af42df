package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.qtest.ReleaseServer;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs generated queries in one database. No run's settings reach the next. */
final class FuzzSession implements Runner, AutoCloseable {
  /** A query that hangs becomes a finding, and the run goes on. */
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final HiveSession hive;
  private final SavedSettings baseline;
  private final ReportListener reports;
  private final ReleaseServer server;
  private final Set<String> loaded;

  FuzzSession(Engine engine, String database) throws IOException, SQLException {
    hive = SharedHive.openSession(engine);
    reports = new ReportListener();
    server = ReleaseServer.isWanted() ? SharedHive.server() : null;
    hive.useBraid(false);
    // The default from Hive 4 on.
    hive.set("hive.exec.dynamic.partition.mode", "nonstrict");
    hive.execute("CREATE DATABASE IF NOT EXISTS " + database);
    hive.execute("USE " + database);
    hive.execute(Checksum.CREATE);
    loaded = new HashSet<>(hive.execute("SHOW TABLES").lines());
    baseline = hive.saveSettings();
  }

  void execute(String statement) throws SQLException {
    hive.execute(statement);
  }

  /** Creates the tables that the query reads, unless an earlier query needed them. */
  void load(RandomSchema schema, Query query) throws SQLException {
    baseline.restore();
    for (RandomTable table : schema.tables()) {
      if (query.mentions(table.name()) && loaded.add(table.name())) {
        for (String statement : table.script(column -> true)) {
          hive.execute(statement);
        }
      }
    }
  }

  @Override
  public Answer runStock(Query query) throws SQLException {
    prepare(query);
    return answer(query);
  }

  @Override
  public Answer runBraid(Query query) throws SQLException {
    prepare(query);
    hive.useBraid(true);
    return answer(query);
  }

  /** Makes the targets anew, or a lost INSERT branch would pass on the previous run's rows. */
  private void prepare(Query query) throws SQLException {
    baseline.restore();
    for (WrittenTable target : query.targets()) {
      hive.execute("DROP TABLE IF EXISTS " + target.name());
      for (String statement : target.setUp()) {
        hive.execute(statement);
      }
    }
    for (Map.Entry<String, String> setting : query.settings().entrySet()) {
      hive.set(setting.getKey(), setting.getValue());
    }
  }

  private Answer answer(Query query) {
    List<String> rows = new ArrayList<>();
    try {
      rows.addAll(hive.execute(query.sql(), LIMIT).lines());
      baseline.restore();
      for (WrittenTable target : query.targets()) {
        hive.execute(target.read()).lines().forEach(row -> rows.add(target.name() + "\t" + row));
      }
    } catch (SQLException e) {
      return new Answer(List.of(), e, takeReport());
    }
    if (!query.ordered()) {
      Collections.sort(rows);
    }
    return new Answer(rows, null, takeReport());
  }

  private String takeReport() {
    return server == null ? reports.take() : server.takeReport();
  }

  @Override
  public void close() throws SQLException {
    reports.close();
    hive.close();
  }
}
