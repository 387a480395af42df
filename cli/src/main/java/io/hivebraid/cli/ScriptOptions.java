package io.hivebraid.cli;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that read a user's scripts. */
final class ScriptOptions {
  @Mixin private DataOptions data;

  @Option(
      names = "--init",
      paramLabel = "FILE",
      description = "Run this script first, to create tables.")
  private Path init;

  @Option(
      names = "--hivevar",
      paramLabel = "NAME=VALUE",
      description = "Give $${hivevar:NAME} a value. May be repeated.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Mixin private EngineOptions engine;

  /** A session of the embedded Hive, with the plugin added but not turned on. */
  HiveSession openEmbedded(List<Script> scripts) throws IOException, SQLException {
    Script setup = init == null ? Script.parse("", "") : Script.read(init);
    EmbeddedHive hive = engine.start(data.choose(scripts));
    HiveSession session = engine.open(hive);
    defineVariables(session);
    session.run(setup, row -> {});
    return session;
  }

  private void defineVariables(HiveSession session) throws SQLException {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      session.set("hivevar:" + variable.getKey(), variable.getValue());
    }
  }
}
