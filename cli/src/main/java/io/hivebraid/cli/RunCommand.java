package io.hivebraid.cli;

import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.walk.Cursor;
import io.hivebraid.cli.walk.Place;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
    Script script = Script.read(file, options.charset);
    Script init = options.init();
    Map<String, String> variables = options.variables();
    Map<String, String> ownVariables = options.variablesOf(script);
    EmbeddedHive hive = options.engine.start(options.data.choose(List.of()));
    try (HiveSession session = options.engine.open(hive)) {
      session.define(variables);
      run(session, init, row -> {});
      session.define(ownVariables);
      session.useBraid(true);
      run(session, script, row -> System.out.println(ResultRows.line(row)));
    }
    return ExitCode.OK;
  }

  private void run(Session session, Script script, Consumer<List<Object>> action) {
    for (Cursor cursor = new Cursor(script, options.charset); cursor.hasNext(); ) {
      Place place = cursor.next();
      try {
        place = place.filled(session);
        if (!cursor.enter(place)) {
          session.stream(place.statement().sql(), action);
        }
      } catch (SQLException e) {
        throw place.error(e);
      }
    }
  }
}
