package io.hivebraid.cli;

import io.hivebraid.cli.hive.Confinement;
import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.EmbeddedSession;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Variables;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.cli.walk.EmbeddedTarget;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.Problems;
import io.hivebraid.cli.walk.Target;
import io.hivebraid.cli.walk.Walk;
import io.hivebraid.cli.walk.Writes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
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
    List<Script> scripts = new Sources(charset(), problems).scripts(sources);
    if (scripts.isEmpty()) {
      return;
    }
    try (Target target = open(scripts)) {
      Walk walk = newWalk(target.isDisposable(), writes);
      for (Script script : scripts) {
        Progress.report(script.name());
        Map<String, String> variables;
        try {
          variables = options.variablesOf(script);
        } catch (ScriptException e) {
          problems.error(e);
          continue;
        }
        Session session = target.freshSession();
        session.define(variables);
        walk.through(session, script, inChosenMode(visitor));
      }
    }
  }

  /** The Hive that the options name, with the generated tables that {@code scripts} read. */
  Target open(List<Script> scripts) throws IOException, SQLException {
    return isOnServer() ? onServer() : embedded(scripts);
  }

  boolean isOnServer() {
    return server.isGiven();
  }

  Charset charset() {
    return options.charset;
  }

  /** The exit status, which is an error too if the command met nothing to work on. */
  int status(boolean foundQuery, boolean rowsDiffer) {
    if (!foundQuery && problems.errors().isEmpty()) {
      Main.complain("found no query to " + command.name());
    }
    return Main.status(rowsDiffer, !foundQuery || !problems.errors().isEmpty());
  }

  /** In advise mode Braid changes no plan, which would leave nothing to draw or compare. */
  void chooseMode(Session session) throws SQLException {
    String variable = "hivevar:" + Session.MODE;
    if (mode != null) {
      session.set(variable, mode);
    } else if (Variables.value(session, "${" + variable + "}")
        .orElse(session.get(Session.MODE))
        .equalsIgnoreCase("advise")) {
      session.set(variable, Mode.COST);
    }
  }

  private Walk.Visitor inChosenMode(Walk.Visitor visitor) {
    return new Walk.Visitor() {
      @Override
      public void visit(Session session, Place place) throws SQLException {
        chooseMode(session);
        visitor.visit(session, place);
      }

      @Override
      public void skip(Place place, String reason) {
        visitor.skip(place, reason);
      }
    };
  }

  private Walk newWalk(boolean disposable, Writes writes) {
    return new Walk(disposable, writes, problems, charset(), options.engine.isGiven());
  }

  private Target onServer() throws IOException {
    if (options.data.isGiven() || options.engine.wantsLog()) {
      throw new ParameterException(
          command.commandLine(), "--tpch, --tpcds and --log are for the embedded Hive, not --url");
    }
    Script init = options.init();
    Map<String, String> variables = options.variables();
    for (ScriptStatement statement : init.statements()) {
      if (!statement.changesSessionOnly()) {
        throw init.errorAt(statement, "with --url, --init may only set up the session");
      }
    }
    return server.target(
        session -> {
          options.engine.configure(session);
          session.define(variables);
          session.run(init, row -> {});
        });
  }

  private Target embedded(List<Script> scripts) throws IOException, SQLException {
    Script init = options.init();
    Map<String, String> variables = options.variables();
    EmbeddedHive hive = options.engine.start(options.data.choose(scripts));
    Confinement.begin(hive);
    EmbeddedSession session = options.engine.open(hive);
    Confinement.enter(session);
    session.define(variables);
    int errors = problems.errors().size();
    newWalk(true, Writes.inFull()).through(session, init, (ignored, place) -> {});
    if (problems.errors().size() > errors) {
      throw new ScriptException(init.name(), "stopped, since --init failed");
    }
    return new EmbeddedTarget(session);
  }
}
