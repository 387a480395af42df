package io.hivebraid.cli;

import io.hivebraid.cli.hive.Confinement;
import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Variables;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.cli.walk.EmbeddedTarget;
import io.hivebraid.cli.walk.Problems;
import io.hivebraid.cli.walk.Target;
import io.hivebraid.cli.walk.Walk;
import io.hivebraid.cli.walk.Writes;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What advise, explain and check share: their options, and the walk through their scripts. */
final class Study {
  private enum Mode {
    COST,
    ALWAYS
  }

  @Mixin private ServerOptions server;
  @Mixin private ScriptOptions options;

  @Option(
      names = "--mode",
      paramLabel = "cost|always",
      description = "Rewrite when clearly cheaper, or whenever it is legal. Default: cost.")
  private Mode mode;

  @Spec private CommandSpec command;

  final Problems problems = new Problems(Main::complain);

  /** Shows each query of {@code sources} to {@code visitor}. */
  void walk(List<String> sources, Writes writes, Walk.Visitor visitor)
      throws IOException, SQLException {
    List<Script> scripts = Sources.read(sources, problems::error);
    if (scripts.isEmpty()) {
      return;
    }
    try (Target target = server.isGiven() ? onServer() : embedded(scripts)) {
      Walk walk = new Walk(target.isDisposable(), writes, problems);
      for (Script script : scripts) {
        Progress.report(script.name());
        walk.through(
            target.freshSession(),
            script,
            (session, place) -> {
              chooseMode(session);
              visitor.visit(session, place);
            });
      }
    }
  }

  /** The exit status, which is an error too if the walk met nothing to work on. */
  int status(boolean foundQuery, boolean rowsDiffer) {
    if (!foundQuery && problems.errors().isEmpty()) {
      Main.complain("found no query to " + command.name());
    }
    return Main.status(rowsDiffer, !foundQuery || !problems.errors().isEmpty());
  }

  /** In advise mode Braid changes no plan, which would leave nothing to draw or compare. */
  private void chooseMode(Session session) throws SQLException {
    String variable = "hivevar:" + Session.MODE;
    if (mode != null) {
      session.set(variable, mode);
      return;
    }
    // SET fails on a variable that has no value, while a reference to it just stays.
    String reference = "${" + variable + "}";
    String value = Variables.expand(session, reference);
    if ((value.equals(reference) ? session.get(Session.MODE) : value).equalsIgnoreCase("advise")) {
      session.set(variable, Mode.COST);
    }
  }

  private Target onServer() throws IOException {
    if (options.data.isGiven() || options.engine.wantsLog()) {
      throw new ParameterException(
          command.commandLine(), "--tpch, --tpcds and --log are for the embedded Hive, not --url");
    }
    Script init = options.init();
    for (ScriptStatement statement : init.statements()) {
      if (!statement.changesSessionOnly()) {
        throw init.errorAt(statement, "with --url, --init may only set up the session");
      }
    }
    return server.target(
        session -> {
          options.engine.configure(session);
          options.defineVariables(session);
          session.run(init, row -> {});
        });
  }

  private Target embedded(List<Script> scripts) throws IOException, SQLException {
    Script init = options.init();
    EmbeddedHive hive = options.engine.start(options.data.choose(scripts));
    Confinement.begin(hive);
    HiveSession session = options.engine.open(hive);
    Confinement.enter(session);
    options.defineVariables(session);
    int errors = problems.errors().size();
    new Walk(true, Writes.inFull(), problems).through(session, init, (ignored, place) -> {});
    if (problems.errors().size() > errors) {
      throw new ScriptException(init.name(), "stopped, since --init failed");
    }
    return new EmbeddedTarget(session);
  }
}
