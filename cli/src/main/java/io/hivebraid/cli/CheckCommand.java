package io.hivebraid.cli;

import io.hivebraid.cli.check.CheckResult;
import io.hivebraid.cli.check.Checker;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.script.InnerQueries;
import io.hivebraid.cli.script.ScriptStatement;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.Writes;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Run each query with Braid on and off, and compare the rows in any order.",
    footer = {
      "%nDOUBLE values may differ by a factor of 1e-9, and FLOAT values by 1e-6.",
      "For INSERT and CREATE TABLE AS, the query inside is compared.",
      "%nExamples:",
      "  braid check report.sql --tpch 0.1 --mode always",
      "  braid check etl/ --url jdbc:hive2://localhost:10000 --user ana --ask-password"
    })
final class CheckCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "SCRIPT", description = Sources.HELP)
  private List<String> sources;

  @Option(
      names = "--max-rows",
      defaultValue = "100000",
      converter = CountConverter.class,
      paramLabel = "N",
      description = "Compare a result of more rows by checksums on the server. Default: 100000.")
  private int mostRows;

  @Mixin private Study study;

  private final List<CheckResult> verdicts = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SQLException {
    try {
      study.walk(sources, Writes.inFull(), this::check);
    } finally {
      // A lost connection must not waste the comparisons before it.
      if (!verdicts.isEmpty()) {
        System.out.println(CheckResult.text(verdicts));
      }
    }
    return study.status(!verdicts.isEmpty(), verdicts.stream().anyMatch(CheckResult::differs));
  }

  private void check(Session session, Place place) throws SQLException {
    ScriptStatement statement = place.statement();
    List<String> queries =
        statement.isQuery() ? List.of(statement.sql()) : InnerQueries.of(statement);
    if (queries.isEmpty()) {
      study.problems.note(place, "not compared, as it holds no query that runs by itself");
    }
    for (int i = 0; i < queries.size(); i++) {
      String name = place + (queries.size() == 1 ? "" : " (insert " + (i + 1) + ")");
      Progress.report("Comparing " + name);
      verdicts.add(new Checker(session, mostRows).check(name, queries.get(i)));
    }
  }
}
