package io.hivebraid.cli;

import io.hivebraid.cli.check.CheckResult;
import io.hivebraid.cli.check.Checker;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.walk.Place;
import io.hivebraid.cli.walk.Walk;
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
    description = "Run each query and write with Braid on and off, and compare the rows.",
    footer = {
      "%nDOUBLE values may differ by a factor of 1e-9, and FLOAT values by 1e-6.",
      "INSERT and CREATE TABLE AS write to scratch tables, which are then dropped.",
      "%nExamples:",
      "  braid check report.sql --tpch 0.1 --mode always",
      "  braid check etl/ --url jdbc:hive2://localhost:10000 --user ana --ask-password"
    })
final class CheckCommand implements Callable<Integer>, Walk.Visitor {
  @Parameters(arity = "1..*", paramLabel = "SCRIPT", description = Sources.HELP)
  private List<String> sources;

  @Option(
      names = "--max-rows",
      defaultValue = "100000",
      converter = CountConverter.class,
      paramLabel = "N",
      description = "Compare a result of more rows by checksums on the server. Default: 100000.")
  private int mostRows;

  @Option(
      names = "--scratch-database",
      paramLabel = "NAME",
      description = "Make the scratch tables here. Default: the script's current database.")
  private String scratchDatabase;

  @Mixin private Study study;

  private final List<CheckResult> verdicts = new ArrayList<>();
  private Interruption interruption;

  @Override
  public Integer call() throws IOException, SQLException {
    interruption = new Interruption();
    try {
      study.walk(sources, Writes.inFull(), this);
    } finally {
      // A lost connection must not waste the comparisons before it.
      if (!verdicts.isEmpty()) {
        System.out.println(CheckResult.text(verdicts));
      }
      interruption.finish();
    }
    return study.status(
        verdicts.stream().anyMatch(CheckResult::isCompared),
        verdicts.stream().anyMatch(CheckResult::differs));
  }

  @Override
  public void visit(Session session, Place place) throws SQLException {
    // The embedded Hive's whole directory goes when the JVM ends.
    if (study.isOnServer()) {
      interruption.watch(session);
    }
    Progress.report("Comparing " + place);
    verdicts.addAll(
        new Checker(session, mostRows, scratchDatabase).check(place.toString(), place.statement()));
  }

  @Override
  public void skip(Place place, String reason) {
    verdicts.add(CheckResult.notChecked(place.toString(), reason));
  }
}
