package io.hivebraid.cli;

import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.EmbeddedSession;
import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of every command, which start the embedded Hive. */
final class EngineOptions {
  @Option(names = "--engine", paramLabel = "tez|mr", description = "Hive's engine. Default: tez.")
  private Engine engine;

  @Option(
      names = "--hiveconf",
      paramLabel = "KEY=VALUE",
      description = "SET this at the start of the session. May be repeated.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Append the log of the embedded Hive and of Braid to this file.")
  private Path log;

  boolean isGiven() {
    return engine != null;
  }

  boolean wantsLog() {
    return log != null;
  }

  /** Starts Hive, with {@code tables} if there are any. */
  EmbeddedHive start(Optional<GeneratedDatabase> tables) throws IOException, SQLException {
    Progress.report("Starting Hive");
    if (log != null) {
      System.setProperty(EmbeddedHive.LOG_FILE, log.toAbsolutePath().toString());
    }
    EmbeddedHive hive = EmbeddedHive.startTemporary();
    if (tables.isPresent()) {
      tables.get().install(hive, Installation.cache());
    }
    return hive;
  }

  /** Opens a session on the chosen engine, with the plugin added but not turned on. */
  EmbeddedSession open(EmbeddedHive hive) throws IOException, SQLException {
    EmbeddedSession session = hive.openSession();
    session.addJar(Installation.pluginJar());
    session.set("hive.conf.validation", false);
    configure(session);
    return session;
  }

  void configure(Session session) throws SQLException {
    if (engine != null) {
      session.set("hive.execution.engine", engine);
    }
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      session.set(setting.getKey(), setting.getValue());
    }
  }
}
