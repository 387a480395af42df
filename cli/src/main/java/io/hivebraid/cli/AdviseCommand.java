package io.hivebraid.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivebraid.cli.advise.Advice;
import io.hivebraid.cli.advise.AdviceText;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.walk.StandIns;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description = "Rank scripts by what Braid would save, without running their queries.",
    footer = {
      "%nExamples:",
      "  braid advise tpch",
      "  braid advise etl/ --init schema.sql --hivevar day=2024-01-31",
      "  braid advise etl/ --url jdbc:hive2://localhost:10000 --json"
    })
final class AdviseCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "SCRIPT", description = Sources.HELP)
  private List<String> sources;

  @Option(names = "--json", description = "Print JSON, not a table.")
  private boolean json;

  @Mixin private Study study;

  private record Output(List<Advice> scripts, List<String> errors, List<String> notes) {}

  @Override
  public Integer call() throws IOException, SQLException {
    Map<String, List<Advice.Query>> scripts = new LinkedHashMap<>();
    study.walk(
        sources,
        new StandIns(),
        (session, place) -> {
          for (Compiled compiled : Compiled.of(session, place.statement())) {
            scripts
                .computeIfAbsent(place.script().name(), name -> new ArrayList<>())
                .add(new Advice.Query(place.statement().line(), compiled.report()));
          }
        });
    List<Advice> ranked = Advice.ranked(scripts);
    if (json) {
      Output output = new Output(ranked, study.problems.errors(), study.problems.notes());
      System.out.println(
          new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(output));
    } else if (!ranked.isEmpty()) {
      System.out.println(AdviceText.of(ranked));
    }
    return study.status(!ranked.isEmpty(), false);
  }
}
