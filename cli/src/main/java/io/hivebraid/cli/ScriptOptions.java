package io.hivebraid.cli;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.Script;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that read a user's scripts. */
final class ScriptOptions {
  @Mixin DataOptions data;

  @Option(
      names = "--init",
      paramLabel = "FILE",
      description = "Run this script first, to create tables or set up the session.")
  private Path init;

  @Option(
      names = "--hivevar",
      paramLabel = "NAME=VALUE",
      description = "Give $${hivevar:NAME} a value. May be repeated.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Mixin EngineOptions engine;

  Script init() {
    return init == null ? Script.parse("", "") : Script.read(init);
  }

  void defineVariables(Session session) throws SQLException {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      session.set("hivevar:" + variable.getKey(), variable.getValue());
    }
  }
}
