package io.hivebraid.cli;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.picture.PlansPage;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.PlanText;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.StandIns;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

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

  @Mixin private HtmlOption html;

  @Mixin private Study study;

  private final PlansPage page = new PlansPage();
  private boolean foundQuery;

  @Override
  public Integer call() throws IOException, SQLException {
    html.validate();
    study.walk(sources, new StandIns(), this::explain);
    if (!page.isEmpty()) {
      html.write(page.render());
    }
    return study.status(foundQuery, false);
  }

  private void explain(Session session, Place place) throws SQLException {
    for (Compiled query : Compiled.of(session, place.statement())) {
      foundQuery = true;
      if (html.isGiven()) {
        page.add(place.toString(), query);
      } else {
        System.out.println(place + "\n\n" + PlanText.of(query));
      }
    }
  }
}
