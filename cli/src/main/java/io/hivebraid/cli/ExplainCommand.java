package io.hivebraid.cli;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.picture.Page;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.PlanText;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.StandIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description = "Show each query's plan before and after Braid, without running it.",
    footer = {
      "%nExamples:",
      "  braid explain q17 --html q17.html",
      "  braid explain report.sql --url jdbc:hive2://localhost:10000"
    })
final class ExplainCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "SCRIPT", description = Sources.HELP)
  private List<String> sources;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Draw the plans in this page, in place of printing them.")
  private Path html;

  @Mixin private Study study;
  @Spec private CommandSpec command;

  private final Page page = new Page();

  @Override
  public Integer call() throws IOException, SQLException {
    if (html != null) {
      checkTarget();
    }
    study.walk(sources, new StandIns(), this::explain);
    if (html != null && !page.isEmpty()) {
      Files.writeString(html, page.render());
      Progress.report("Wrote " + html);
    }
    return study.status(!page.isEmpty(), false);
  }

  /** Before Hive starts, which takes a while. */
  private void checkTarget() throws IOException {
    if (Files.isDirectory(html) || !Files.isDirectory(html.toAbsolutePath().getParent())) {
      throw new ParameterException(
          command.commandLine(), "--html needs a file in a folder that exists, not " + html);
    }
    if (Files.exists(html) && !html.toString().matches("(?is).*\\.html?")) {
      throw new ParameterException(
          command.commandLine(), "--html would overwrite " + html + ", which is no .html file");
    }
  }

  private void explain(Session session, Place place) throws SQLException {
    for (Compiled query : Compiled.of(session, place.statement())) {
      page.add(place.toString(), query);
      if (html == null) {
        System.out.println(place + "\n\n" + PlanText.of(query));
      }
    }
  }
}
