package io.hivebraid.cli.bench;

import io.hivebraid.cli.picture.SpeedUpPage;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** The results of some races, as one line for each suite. */
public final class Summary {
  private final Map<String, List<Result>> suites;

  /** Queries that belong to no suite count as one. */
  public Summary(List<Result> results) {
    suites =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    result -> Suites.suiteOf(result.name).orElse("scripts"),
                    LinkedHashMap::new,
                    Collectors.toList()));
  }

  /** Each suite's speed-ups, for the chart. */
  public List<SpeedUpPage.Suite> speedUps() {
    List<SpeedUpPage.Suite> all = new ArrayList<>();
    suites.forEach(
        (name, results) ->
            all.add(
                new SpeedUpPage.Suite(
                    name,
                    ratios(results, Side.STOCK, Side.BRAID),
                    ratios(results, Side.STOCK, Side.SPARK))));
    return all;
  }

  @Override
  public String toString() {
    Table<String> table =
        new Table<>(List.copyOf(suites.keySet()))
            .text("Suite", name -> name)
            .figure("Queries", name -> suites.get(name).size())
            .figure("Over stock", name -> mean(name, Side.STOCK, Side.BRAID))
            .figure("Least", this::least);
    if (tookPart(Side.SPARK)) {
      table.figure("Over Spark", name -> mean(name, Side.SPARK, Side.BRAID));
    }
    if (tookPart(Side.FLOOR)) {
      table.figure("Scan floor over stock", name -> mean(name, Side.STOCK, Side.FLOOR));
      table.figure("Outside tasks", this::outsideTasks);
    }
    return table.toString();
  }

  private boolean tookPart(Side side) {
    return suites.values().stream().flatMap(List::stream).flatMap(r -> r.of(side)).count() > 0;
  }

  /** How many times faster one side was than another, for each query that both finished. */
  static double[] ratios(List<Result> results, Side slow, Side fast) {
    return results.stream()
        .filter(result -> result.hasTime(slow) && result.hasTime(fast))
        .mapToDouble(result -> result.best(slow).time() / result.best(fast).time())
        .toArray();
  }

  /** It says so if some queries are left out. */
  private String mean(String suite, Side slow, Side fast) {
    double[] ratios = ratios(suites.get(suite), slow, fast);
    if (ratios.length == 0) {
      return "";
    }
    return Figures.ratio(StatUtils.geometricMean(ratios))
        + (ratios.length < suites.get(suite).size() ? " (of " + ratios.length + ")" : "");
  }

  private String least(String suite) {
    return DoubleStream.of(ratios(suites.get(suite), Side.STOCK, Side.BRAID))
        .sorted()
        .mapToObj(Figures::ratio)
        .findFirst()
        .orElse("");
  }

  /** The mean share of Braid's time that goes to compiling, and to starting Tez's DAG and tasks. */
  private String outsideTasks(String suite) {
    double[] shares =
        suites.get(suite).stream()
            .map(result -> result.best(Side.BRAID))
            .filter(braid -> braid.finished() && !Double.isNaN(braid.taskShare))
            .mapToDouble(braid -> 1 - braid.taskShare)
            .toArray();
    return shares.length == 0 ? "" : Figures.percent(StatUtils.sum(shares), shares.length);
  }
}
