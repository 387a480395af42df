package io.hivebraid.cli;

import io.hivebraid.cli.bench.Extra;
import io.hivebraid.cli.bench.JoinMethod;
import io.hivebraid.cli.bench.Race;
import io.hivebraid.cli.bench.Result;
import io.hivebraid.cli.bench.Rules;
import io.hivebraid.cli.bench.Scoreboard;
import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.bench.Workload;
import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.PlanText;
import io.hivebraid.cli.tpch.TpchDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Run TPC-H Q17 on the embedded Hive, without and with Braid.",
    footer = {"%nExamples:", "  braid demo", "  braid demo --scale 1 --engine mr"})
final class DemoCommand implements Callable<Integer> {
  private static final Rules RULES =
      new Rules(
          1,
          Duration.ofMinutes(10),
          EnumSet.of(JoinMethod.MERGE, JoinMethod.LARGE_HASH),
          EnumSet.noneOf(Extra.class),
          Optional.empty());

  @Option(
      names = "--scale",
      defaultValue = "0.3",
      converter = ScaleConverter.class,
      paramLabel = "SCALE",
      description = "The size of the tables. Default: 0.3, or 1.8 million rows of lineitem.")
  private BigDecimal scale;

  @Mixin private EngineOptions engine;

  @Override
  public Integer call() throws IOException, SQLException {
    Workload q17 = Workload.of(Suites.find("q17").get(0));
    EmbeddedHive hive = engine.start(Optional.of(new TpchDatabase(scale, Progress::report)));
    try (HiveSession session = engine.open(hive)) {
      session.set("hive.auto.convert.join", false);
      System.out.println("\nBroadcast joins are off, as if the tables were too large for them.");
      session.run(q17.before(), row -> {});
      System.out.println("\n" + q17.timed().sql() + ";\n");
      System.out.println(PlanText.of(Compiled.of(session, q17.timed().sql())));
      Result result = Race.run(session, q17, RULES, Progress::report);
      System.out.println("\nStock Hive's answer: " + result.stockRows().text() + "\n");
      System.out.println(new Scoreboard(List.of(result), RULES));
      return Main.status(result.braidDiffers(), result.failed());
    }
  }
}
