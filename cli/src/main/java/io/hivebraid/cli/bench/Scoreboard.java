package io.hivebraid.cli.bench;

import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** The results of some races, as one table and its geometric means. */
public final class Scoreboard {
  private final List<Result> results;
  private final Rules rules;

  /** For races that were all run by {@code rules}. */
  public Scoreboard(List<Result> results, Rules rules) {
    this.results = results;
    this.rules = rules;
  }

  @Override
  public String toString() {
    Table<Result> table = new Table<>(results).text("Query", result -> result.name);
    Stream.of(Side.values())
        .filter(this::tookPart)
        .forEach(side -> table.figure(side.toString(), result -> time(result, side)));
    table.figure("Speed-up", result -> speedUp(result, Side.STOCK));
    if (tookPart(Side.HIVE_OPTIMIZER)) {
      table.figure("Over Hive's", result -> speedUp(result, Side.HIVE_OPTIMIZER));
    }
    if (tookPart(Side.SPARK)) {
      table.figure("Over Spark", result -> speedUp(result, Side.SPARK));
    }
    table.text("Rewritten", result -> result.best(Side.BRAID).isRewritten() ? "yes" : "no");
    table.text("Rows", Scoreboard::rows);
    addDetails(table);
    return table
        + (results.size() > 1 ? "\n\n" + new Summary(results) : "")
        + mean(Side.STOCK, "stock Hive")
        + mean(Side.HIVE_OPTIMIZER, "Hive's optimizer")
        + mean(Side.SPARK, "Spark")
        + addedCompileTime();
  }

  /** One query's figure is mostly noise, so the sum says more. */
  private String addedCompileTime() {
    double stock = 0;
    double braid = 0;
    for (Result result : results) {
      List<Double> without = result.best(Side.STOCK).compileSeconds;
      List<Double> with = result.best(Side.BRAID).compileSeconds;
      if (!without.isEmpty() && !with.isEmpty()) {
        stock += Entrant.median(without);
        braid += Entrant.median(with);
      }
    }
    return stock == 0
        ? ""
        : String.format(
            Locale.ROOT,
            "\n\nCompile time with Braid, over all queries: %+.1f%%",
            100 * (braid / stock - 1));
  }

  private void addDetails(Table<Result> table) {
    boolean jobs = tookPart(Side.HIVE_OPTIMIZER);
    table.figure(jobs ? "Jobs" : "Reducer vertices", both(entrant -> entrant.work.stages()));
    table.figure("Shuffled", both(entrant -> Figures.bytes(entrant.work.shuffledBytes())));
    if (rules.extras().contains(Extra.MEMORY)) {
      table.figure("Peak heap", both(entrant -> entrant.peakHeap));
    }
    if (rules.extras().contains(Extra.COMPILE)) {
      table.figure("Compile ms", both(e -> Math.round(1000 * Entrant.median(e.compileSeconds))));
    }
    if (!jobs && rules.joins().size() > 1) {
      table.text("Join", both(entrant -> entrant.join));
    }
    if (results.stream()
        .flatMap(result -> result.entrants.stream())
        .anyMatch(e -> e.hasLargeBuffer)) {
      table.text("Sort buffer", both(entrant -> entrant.hasLargeBuffer ? "large" : "default"));
    }
    if (rules.runs() > 1) {
      table.figure("Spread", both(entrant -> Math.round(100 * entrant.spread()) + "%"));
    }
  }

  private boolean tookPart(Side side) {
    return results.stream().allMatch(result -> result.of(side).findAny().isPresent());
  }

  /** A figure for stock Hive, and the same for Braid. */
  private static Function<Result, Object> both(Function<Entrant, Object> figure) {
    Function<Entrant, Object> shown = entrant -> entrant.finished() ? figure.apply(entrant) : "?";
    return result ->
        shown.apply(result.best(Side.STOCK)) + " -> " + shown.apply(result.best(Side.BRAID));
  }

  private String time(Result result, Side side) {
    Entrant entrant = result.best(side);
    if (!entrant.finished()) {
      return entrant.timedOut ? "> " + rules.limit().toSeconds() + " s" : "failed";
    }
    return Figures.seconds(entrant.time()) + (result.wrong.contains(side) ? " (wrong rows)" : "");
  }

  private static String rows(Result result) {
    if (!result.compared.contains(Side.BRAID)) {
      return "not compared";
    }
    if (result.braidDiffers()) {
      return "DIFFER";
    }
    return result.expected.values().isEmpty() ? "none" : "equal";
  }

  private String speedUp(Result result, Side rival) {
    if (result.best(rival).error != null || result.best(Side.BRAID).error != null) {
      return "";
    }
    Entrant slow = result.best(rival);
    Entrant braid = result.best(Side.BRAID);
    if (slow.timedOut && braid.timedOut) {
      return "";
    }
    String bound = slow.timedOut ? "> " : braid.timedOut ? "< " : "";
    return bound + Figures.ratio(secondsOrLimit(slow) / secondsOrLimit(braid));
  }

  private double secondsOrLimit(Entrant entrant) {
    return entrant.timedOut ? rules.limit().toSeconds() : entrant.time();
  }

  private String mean(Side rival, String name) {
    if (results.size() < 2 || !tookPart(rival)) {
      return "";
    }
    double[] ratios = Summary.ratios(results, rival, Side.BRAID);
    return ratios.length == 0
        ? ""
        : "\n\nGeometric mean of the speed-up over %s: %s (%d of %d queries finished on both)"
            .formatted(
                name,
                Figures.ratio(StatUtils.geometricMean(ratios)),
                ratios.length,
                results.size());
  }
}
