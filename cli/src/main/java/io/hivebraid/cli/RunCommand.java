package io.hivebraid.cli;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Run a script on the embedded Hive with Braid on, and print its rows.",
    footer = {"%nExample:", "  braid run report.sql --tpch 0.1 --hivevar year=1995"})
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A HiveQL script.")
  private Path file;

  @Mixin private ScriptOptions options;

  @Override
  public Integer call() throws IOException, SQLException {
    Script script = Script.read(file);
    Script init = options.init();
    EmbeddedHive hive = options.engine.start(options.data.choose(List.of()));
    try (HiveSession session = options.engine.open(hive)) {
      options.defineVariables(session);
      session.run(init, row -> {});
      session.useBraid(true);
      session.run(script, row -> System.out.println(ResultRows.line(row)));
    }
    return ExitCode.OK;
  }
}
