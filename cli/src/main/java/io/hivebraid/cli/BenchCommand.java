package io.hivebraid.cli;

import io.hivebraid.cli.bench.Extra;
import io.hivebraid.cli.bench.JoinMethod;
import io.hivebraid.cli.bench.Race;
import io.hivebraid.cli.bench.Result;
import io.hivebraid.cli.bench.Rules;
import io.hivebraid.cli.bench.Scoreboard;
import io.hivebraid.cli.bench.SkewRace;
import io.hivebraid.cli.bench.SparkPeer;
import io.hivebraid.cli.bench.Suites;
import io.hivebraid.cli.bench.Summary;
import io.hivebraid.cli.bench.Workload;
import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.hive.EmbeddedHive;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.picture.SpeedUpPage;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Race stock Hive against Braid on the embedded Hive, and compare their rows.",
    footer = {
      "%nSuites: correlated (q17, q18, q21, clicks, split_orders), multiway (triangle, chain, mixed),",
      "everyday, variants, etl, growth, skew, tpch (tpch/q1 to tpch/q22), tpcds (tpcds/q1 to tpcds/q99).",
      "%nExamples:",
      "  braid bench q17",
      "  braid bench tpch --runs 5",
      "  braid bench correlated --with broadcast,floor,memory",
      "  braid bench q18 --engine mr --hiveconf hive.auto.convert.join=false"
    })
final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "QUERY",
      description = {Sources.HELP, "Default: correlated and multiway."})
  private List<String> queries;

  @Option(
      names = "--scale",
      defaultValue = "1",
      converter = ScaleConverter.class,
      paramLabel = "SCALE",
      description = "The size of the tables. Default: 1, or 6 million rows of lineitem.")
  private BigDecimal scale;

  @Option(
      names = "--runs",
      defaultValue = "3",
      converter = CountConverter.class,
      paramLabel = "N",
      description = "Timed runs of each side, after one to warm up. Default: 3.")
  private int runs;

  @Option(
      names = "--cold",
      description = "Run each side only once, and time that. It halves the wait at a large scale.")
  private boolean cold;

  @Option(
      names = "--limit",
      defaultValue = "600",
      converter = CountConverter.class,
      paramLabel = "SECONDS",
      description = "Stop a run after this long. Default: 600.")
  private int limit;

  @Option(
      names = "--join",
      split = ",",
      paramLabel = "JOIN",
      description =
          "The shuffle joins that each side tries on Tez: ${COMPLETION-CANDIDATES}. Default: all.")
  private Set<JoinMethod> joins = EnumSet.allOf(JoinMethod.class);

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "COLUMN",
      description = "Measure more: ${COMPLETION-CANDIDATES}.")
  private Set<Extra> extras = EnumSet.noneOf(Extra.class);

  @Mixin private EngineOptions engine;
  @Mixin private HtmlOption html;

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    html.validate();
    List<Script> scripts =
        Sources.read(queries == null ? List.of("correlated", "multiway") : queries);
    List<Workload> workloads = scripts.stream().map(Workload::of).toList();
    boolean showsSkew = scripts.stream().allMatch(Suites::showsSkew);
    if (showsSkew && html.isGiven()) {
      throw new ScriptException("--html", "draws speed-ups, which the skew suite does not measure");
    }
    GeneratedDatabase tables = Suites.database(scripts, scale, Progress::report);
    EmbeddedHive hive = engine.start(Optional.of(tables));
    Optional<SparkPeer> spark =
        extras.contains(Extra.SPARK)
            ? Optional.of(new SparkPeer(hive.scratch().resolve("spark")))
            : Optional.empty();
    Rules rules = new Rules(cold ? 0 : runs, Duration.ofSeconds(limit), joins, extras, spark);
    if (showsSkew) {
      return raceSkew(hive, workloads, rules);
    }
    List<Result> results = new ArrayList<>();
    try (HiveSession session = engine.open(hive)) {
      for (Workload workload : workloads) {
        try {
          results.add(Race.run(session, workload, rules, Progress::report));
        } catch (ScriptException e) {
          Main.complain(e.getMessage());
        }
      }
    } finally {
      spark.ifPresent(SparkPeer::close);
      // A fault in one race must not waste those before it.
      if (!results.isEmpty()) {
        System.out.println(new Scoreboard(results, rules));
      }
    }
    if (html.isGiven()) {
      html.write(new SpeedUpPage(new Summary(results).speedUps()).render());
    }
    return Main.status(
        results.stream().anyMatch(Result::braidDiffers),
        results.size() < workloads.size() || results.stream().anyMatch(Result::failed));
  }

  private int raceSkew(EmbeddedHive hive, List<Workload> workloads, Rules rules)
      throws IOException, SQLException {
    try (HiveSession session = engine.open(hive)) {
      SkewRace race = new SkewRace(session, rules, Progress::report);
      try {
        for (Workload workload : workloads) {
          race.run(workload);
        }
      } finally {
        if (race.hasOutcomes()) {
          System.out.println(race);
        }
      }
      return Main.status(race.braidDiffers(), false);
    }
  }
}
