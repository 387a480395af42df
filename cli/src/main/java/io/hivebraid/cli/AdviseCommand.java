package io.hivebraid.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cli.advise.Advice;
import io.hivebraid.cli.advise.AdviceText;
import io.hivebraid.cli.advise.HistoryAdvice;
import io.hivebraid.cli.advise.QueryAdvice;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.picture.HistoryPage;
import io.hivebraid.cli.picture.PlansPage;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.StandIns;
import io.hivebraid.cli.walk.Walk;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "advise",
    description = "Rank scripts or a server's log by what Braid would save. It runs no query.",
    footer = {
      "%nExamples:",
      "  braid advise tpch",
      "  braid advise etl/ --init schema.sql --vars night.properties --details",
      "  braid advise etl/ --url jdbc:hive2://localhost:10000 --json",
      "  braid advise --history /var/log/hive --url jdbc:hive2://localhost:10000 --html page.html"
    })
final class AdviseCommand implements Callable<Integer>, Walk.Visitor {
  @Parameters(paramLabel = "SCRIPT", description = Sources.HELP)
  private List<String> sources = List.of();

  @Mixin private HistoryOptions history;

  @Option(names = "--details", description = "After the table, list every rewrite and reason.")
  private boolean details;

  @Option(names = "--json", description = "Print JSON, not a table.")
  private boolean json;

  @Mixin private HtmlOption html;

  @Mixin private Study study;

  @Spec private CommandSpec command;

  private final Map<String, List<Advice.Query>> scripts = new LinkedHashMap<>();
  private final PlansPage page = new PlansPage();

  private record ScriptsOutput(List<Advice> scripts, List<String> errors, List<String> notes) {}

  private record HistoryOutput(
      long runs,
      double seconds,
      double touchedSeconds,
      double saving,
      List<QueryAdvice> queries,
      List<HistoryAdvice.Reason> reasons,
      List<String> errors,
      List<String> notes) {}

  @Override
  public Integer call() throws IOException, SQLException {
    if (history.isGiven() != sources.isEmpty()) {
      throw new ParameterException(command.commandLine(), "Give either scripts or --history");
    }
    html.validate();
    return study.status(history.isGiven() ? adviseHistory() : adviseScripts(), false);
  }

  @Override
  public void visit(Session session, Place place) throws SQLException {
    List<Compiled> plans = Compiled.of(session, place.statement());
    if (!plans.get(0).isOf(place.statement())) {
      study.problems.note(place, "planned without its write, whose destination is out of reach");
    }
    for (Compiled plan : plans) {
      add(place, plan.report());
      if (html.isGiven()) {
        page.add(place.toString(), plan);
      }
    }
  }

  @Override
  public void skip(Place place, String reason) {
    add(place, ParsedReport.leftAlone(reason));
  }

  private void add(Place place, ParsedReport report) {
    scripts
        .computeIfAbsent(place.script().name(), name -> new ArrayList<>())
        .add(new Advice.Query(place.statement().line(), report));
  }

  private boolean adviseScripts() throws IOException, SQLException {
    study.walk(sources, new StandIns(), this);
    List<Advice> ranked = Advice.ranked(scripts);
    if (json) {
      print(new ScriptsOutput(ranked, study.problems.errors(), study.problems.notes()));
    } else if (!ranked.isEmpty()) {
      System.out.println(AdviceText.of(ranked, details));
    }
    if (!page.isEmpty()) {
      html.write(page.render());
    }
    return !ranked.isEmpty();
  }

  private boolean adviseHistory() throws IOException, SQLException {
    HistoryAdvice advice = history.advise(study);
    if (json) {
      print(
          new HistoryOutput(
              advice.history().runs(),
              advice.history().seconds(),
              advice.touchedSeconds(),
              advice.saving(),
              advice.queries(),
              advice.reasons(),
              study.problems.errors(),
              study.problems.notes()));
    } else {
      System.out.println(AdviceText.of(advice, details));
    }
    if (html.isGiven()) {
      html.write(HistoryPage.render(advice));
    }
    history.save(advice);
    return advice.queries().stream().anyMatch(query -> query.problem() == null);
  }

  private static void print(Object output) throws IOException {
    System.out.println(
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(output));
  }
}
