package io.hivebraid.qtest;

import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.rows.ResultRows;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The session and the database of one q-file. Closing it drops the database. */
final class Sandbox implements AutoCloseable {
  static final String REDUCERS = "mapreduce.job.reduces";

  private static final Duration STATEMENT_LIMIT = Duration.ofMinutes(3);

  /** More than one, and no power of two, so that a row sent to the wrong reducer shows. */
  private static final int DEFAULT_REDUCERS = 3;

  private final HiveSession session;
  private final SavedSettings initialSettings;
  private final Datasets datasets;
  private final String database;
  private final List<String> borrowed = new ArrayList<>();

  Sandbox(QFile file, Datasets datasets) throws IOException, SQLException {
    this.session = SharedHive.openSession(file.engine());
    this.datasets = datasets;
    this.database = "q_" + file.name().replaceAll("\\W", "_");
    session.set(REDUCERS, DEFAULT_REDUCERS);
    this.initialSettings = session.saveSettings();
    session.execute("DROP DATABASE IF EXISTS " + database + " CASCADE");
    session.execute("CREATE DATABASE " + database);
    session.execute("USE " + database);
  }

  void borrow(List<String> names) throws IOException, SQLException {
    for (String name : names) {
      datasets.lend(name, session, database);
      borrowed.add(name);
    }
  }

  ResultRows run(String sql) throws SQLException {
    return session.execute(sql, STATEMENT_LIMIT);
  }

  /** Runs a statement under {@code settings}, which are then put back. */
  ResultRows run(String sql, Map<String, String> settings) throws SQLException {
    SavedSettings saved = session.saveSettings();
    try {
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        session.set(setting.getKey(), setting.getValue());
      }
      return run(sql);
    } finally {
      saved.restore();
    }
  }

  /** Runs a statement without the hook, on as many reducers as Hive likes. */
  ResultRows runStock(String sql) throws SQLException {
    SavedSettings saved = session.saveSettings();
    try {
      session.useBraid(false);
      return run(sql, Map.of(REDUCERS, "-1"));
    } finally {
      saved.restore();
    }
  }

  @Override
  public void close() throws SQLException {
    try (session) {
      initialSettings.restore();
      session.useBraid(false);
      for (String name : borrowed) {
        datasets.takeBack(name, session, database);
      }
      session.execute("DROP DATABASE " + database + " CASCADE");
    }
  }
}
