package io.hivebraid.cli;

import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.tpcds.TpcdsDatabase;
import io.hivebraid.cli.tpch.TpchDatabase;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Chooses the generated tables with which the embedded Hive starts. */
final class DataOptions {
  @Option(
      names = "--tpch",
      paramLabel = "SCALE",
      converter = ScaleConverter.class,
      description = "Start with the TPC-H tables, and clicks and edges. Scale 1 is 6 million rows.")
  private BigDecimal tpch;

  @Option(
      names = "--tpcds",
      paramLabel = "SCALE",
      converter = ScaleConverter.class,
      description = "Start with the TPC-DS tables.")
  private BigDecimal tpcds;

  @Spec private CommandSpec command;

  boolean isGiven() {
    return tpch != null || tpcds != null;
  }

  /** What the options ask for, or else what the built-in queries among {@code scripts} read. */
  Optional<GeneratedDatabase> choose(List<Script> scripts) {
    if (tpch != null && tpcds != null) {
      throw new ParameterException(command.commandLine(), "Give --tpch or --tpcds, not both");
    }
    if (tpch != null) {
      return Optional.of(new TpchDatabase(tpch, Progress::report));
    }
    if (tpcds != null) {
      return Optional.of(new TpcdsDatabase(tpcds, Progress::report));
    }
    return scripts.stream().map(Script::name).anyMatch(Suites::isBuiltIn)
        ? Optional.of(Suites.database(scripts, BigDecimal.ONE, Progress::report))
        : Optional.empty();
  }
}
