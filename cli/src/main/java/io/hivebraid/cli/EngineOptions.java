package io.hivebraid.cli;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.tpch.TpchDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Option;

/** The options of every command, which start the embedded Hive. */
final class EngineOptions {
  @Option(names = "--engine", paramLabel = "tez|mr", description = "Hive's engine. Default: tez.")
  Engine engine;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Append the log of the embedded Hive and of Braid to this file.")
  private Path log;

  /** Starts Hive, with the TPC-H tables unless {@code scale} is null. */
  EmbeddedHive start(BigDecimal scale) throws IOException, SQLException {
    Progress.report("Starting Hive");
    if (log != null) {
      System.setProperty(EmbeddedHive.LOG_FILE, log.toAbsolutePath().toString());
    }
    EmbeddedHive hive = EmbeddedHive.startTemporary();
    if (scale != null) {
      new TpchDatabase(scale, Progress::report).install(hive, Installation.cache());
    }
    return hive;
  }

  /** Opens a session on the chosen engine, with the plugin added but not turned on. */
  HiveSession open(EmbeddedHive hive) throws IOException, SQLException {
    HiveSession session = hive.openSession();
    session.addJar(Installation.pluginJar());
    session.set("hive.conf.validation", false);
    chooseEngine(session);
    return session;
  }

  void chooseEngine(HiveSession session) throws SQLException {
    if (engine != null) {
      session.set("hive.execution.engine", engine);
    }
  }
}
