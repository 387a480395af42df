package io.hivebraid.cli.bench;

import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.text.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * Compares how evenly stock Hive and Braid load their reducers. One machine runs the tasks in turn,
 * so its total time hides what a cluster would wait for.
 */
public final class SkewRace {
  private static final String SWITCH = "hivevar:hive.optimize.cell.skew";
  private static final int COMPILATIONS = 7;

  private final HiveSession session;
  private final Rules rules;
  private final Consumer<String> progress;
  private final List<Outcome> outcomes = new ArrayList<>();

  private record Run(double seconds, TaskMeter.Reading tasks, ResultRows rows) {}

  /** Each side's first run is the warm-up. */
  private record Outcome(String name, List<Run> stock, List<Run> braid, double lookingSeconds) {
    boolean differs() {
      return braid.stream()
          .anyMatch(
              run -> RowComparison.difference(stock.get(0).rows, run.rows, false).isPresent());
    }
  }

  /** A race in an embedded Hive, whose Tez runs in this JVM. */
  public SkewRace(HiveSession session, Rules rules, Consumer<String> progress) {
    this.session = session;
    this.rules = rules;
    this.progress = progress;
  }

  /** Races one workload, and leaves the session's settings as they were. */
  public void run(Workload workload) throws SQLException {
    SavedSettings original = session.saveSettings();
    try {
      session.failWithoutRetry();
      session.useBraid(false);
      progress.accept(workload.name() + ": preparing");
      session.run(workload.before(), row -> {});
      TaskMeter.install(session);
      List<Run> stock = new ArrayList<>();
      List<Run> braid = new ArrayList<>();
      for (int round = 0; round <= rules.runs(); round++) {
        stock.add(time(workload, Side.STOCK));
        braid.add(time(workload, Side.BRAID));
      }
      outcomes.add(new Outcome(workload.name(), stock, braid, looking(workload.timed().sql())));
    } finally {
      original.restore();
    }
  }

  private Run time(Workload workload, Side side) throws SQLException {
    session.useBraid(side == Side.BRAID);
    System.gc();
    long start = System.nanoTime();
    ResultRows rows = session.execute(workload.timed().sql(), rules.limit());
    Run run = new Run((System.nanoTime() - start) / 1e9, TaskMeter.latest(), rows);
    progress.accept(workload.name() + ": " + side + ", " + Figures.seconds(run.seconds));
    return run;
  }

  /** Samples are taken while planning, where their cost stands out of the noise. */
  private double looking(String sql) throws SQLException {
    List<Double> added = new ArrayList<>();
    for (int i = 0; i < COMPILATIONS; i++) {
      added.add(compile(sql, true) - compile(sql, false));
    }
    return Entrant.median(added);
  }

  private double compile(String sql, boolean looks) throws SQLException {
    session.set(SWITCH, looks);
    long start = System.nanoTime();
    session.execute("EXPLAIN " + sql);
    return (System.nanoTime() - start) / 1e9;
  }

  public boolean hasOutcomes() {
    return !outcomes.isEmpty();
  }

  /** Whether any run of Braid gave other rows than stock Hive. */
  public boolean braidDiffers() {
    return outcomes.stream().anyMatch(Outcome::differs);
  }

  @Override
  public String toString() {
    ToDoubleFunction<Run> longest = run -> run.tasks.longest();
    return new Table<>(outcomes)
        .text("Query", Outcome::name)
        .figure("Fullest / mean", each -> both(each, run -> run.tasks.fullest(), "%.2f"))
        .figure("Longest task", each -> both(each, longest, "%.2f s"))
        .figure(
            "Shorter",
            each -> Figures.ratio(median(each.stock, longest) / median(each.braid, longest)))
        .figure("Total", each -> both(each, Run::seconds, "%.1f s"))
        .figure(
            "Looking",
            each ->
                String.format(
                    Locale.ROOT,
                    "%.1f%%",
                    100 * each.lookingSeconds / median(each.braid, Run::seconds)))
        .text("Rows", each -> each.differs() ? "DIFFER" : "equal")
        .toString();
  }

  private static String both(Outcome outcome, ToDoubleFunction<Run> figure, String format) {
    return String.format(
        Locale.ROOT,
        format + " -> " + format,
        median(outcome.stock, figure),
        median(outcome.braid, figure));
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return Entrant.median(
        runs.stream().skip(runs.size() > 1 ? 1 : 0).map(figure::applyAsDouble).toList());
  }
}
