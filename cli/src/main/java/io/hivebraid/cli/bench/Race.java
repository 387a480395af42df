package io.hivebraid.cli.bench;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.text.Figures;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs one workload on every side in turn, round after round, and compares the rows each time. */
public final class Race {
  private static final int DEFAULT_SORT_BUFFER_MB = 100;

  /** A sorter adds 16 bytes to each row, so this much in short rows can fill the default buffer. */
  private static final long MAY_SPILL_BYTES = 20_000_000;

  private static final int COMPILATIONS = 21;

  /** Warming up and noise are small beside a run this long, so it is timed only once. */
  private static final double LONG_RUN_SECONDS = 60;

  /** A choice of join that trails its side's best by both margins is not run again. */
  private static final double HOPELESS_RATIO = 1.3;

  private static final double HOPELESS_SECONDS = 5;

  private final HiveSession session;
  private final Workload workload;
  private final Rules rules;
  private final Consumer<String> progress;
  private final Result result;
  private SavedSettings common;
  private boolean hasDefaultBuffer;

  private Race(HiveSession session, Workload workload, Rules rules, Consumer<String> progress) {
    this.session = session;
    this.workload = workload;
    this.rules = rules;
    this.progress = progress;
    this.result = new Result(workload.name());
  }

  /** Runs a race, and leaves the session's settings as they were. */
  public static Result run(
      HiveSession session, Workload workload, Rules rules, Consumer<String> progress)
      throws SQLException {
    SavedSettings original = session.saveSettings();
    try {
      return new Race(session, workload, rules, progress).run();
    } finally {
      original.restore();
    }
  }

  private Result run() throws SQLException {
    prepare();
    String first = rules.runs() > 0 ? "warm-up" : "cold run";
    runRound(result.entrants, first);
    // A large buffer spares spills, but takes time to allocate, so it is one more choice.
    List<Entrant> roomy =
        result.entrants.stream()
            .filter(this::mayGainByBuffer)
            .map(Entrant::withLargeBuffer)
            .toList();
    result.entrants.addAll(roomy);
    runRound(roomy, first);
    for (int round = 1; round <= rules.runs(); round++) {
      // The JVM keeps getting faster, so no side may always go first.
      runRound(round % 2 == 0 ? result.entrants : Lists.reverse(result.entrants), "run " + round);
    }
    List<Entrant> finalists =
        Stream.of(result.best(Side.STOCK), result.best(Side.BRAID))
            .filter(Entrant::finished)
            .toList();
    if (rules.extras().contains(Extra.MEMORY)) {
      watchMemory(finalists);
    }
    if (rules.extras().contains(Extra.COMPILE)) {
      timeCompiling(finalists);
    }
    return result;
  }

  private void runRound(List<Entrant> entrants, String name) throws SQLException {
    for (Entrant entrant : entrants) {
      if (isWorthRunning(entrant) && entrant.side == Side.SPARK) {
        timeSpark(entrant, name);
      } else if (isWorthRunning(entrant)) {
        time(entrant, name);
      }
    }
  }

  private boolean mayGainByBuffer(Entrant entrant) {
    return hasDefaultBuffer
        && entrant.side != Side.SPARK
        && (entrant.timedOut
            || entrant.ranOutOfMemory()
            || entrant.finished() && entrant.work.shuffledBytes() > MAY_SPILL_BYTES);
  }

  /** Enters each plan once, however many settings lead to it. */
  private void prepare() throws SQLException {
    session.failWithoutRetry();
    session.useBraid(false);
    progress.accept(workload.name() + ": preparing");
    session.run(workload.before(), row -> {});
    session.set("hive.explain.user", false);
    if (rules.extras().contains(Extra.FLOOR)) {
      TaskMeter.install(session);
    }
    hasDefaultBuffer = session.hasSortBuffer(DEFAULT_SORT_BUFFER_MB);
    common = session.saveSettings();
    try {
      explain(workload.timed().sql());
    } catch (SQLException e) {
      throw workload.before().errorAt(workload.timed(), e);
    }
    Set<List<Object>> plans = new HashSet<>();
    for (Entrant entrant : Lineup.of(session, workload.timed().sql(), rules)) {
      configure(entrant);
      try {
        entrant.plan = explain(entrant.sql);
      } catch (SQLException e) {
        fail(entrant, e);
      }
      if (plans.add(List.of(entrant.side, entrant.plan))) {
        result.entrants.add(entrant);
      }
    }
  }

  private String explain(String sql) throws SQLException {
    return session.execute("EXPLAIN " + sql).text().replaceAll("(DagId|DagName): .*", "");
  }

  private boolean isWorthRunning(Entrant entrant) {
    if (!entrant.finished() || entrant.seconds.isEmpty()) {
      return entrant.finished();
    }
    double own = entrant.fastest();
    double best =
        result
            .of(entrant.side)
            .filter(Entrant::finished)
            .mapToDouble(Entrant::fastest)
            .min()
            .orElseThrow();
    boolean hopeless = own > best * HOPELESS_RATIO && own > best + HOPELESS_SECONDS;
    return !hopeless && (own < LONG_RUN_SECONDS || entrant.seconds.size() < 2);
  }

  private void time(Entrant entrant, String round) throws SQLException {
    configure(entrant);
    // So that no run pays for the garbage of the one before.
    System.gc();
    long start = System.nanoTime();
    ResultRows rows;
    try {
      rows = session.execute(entrant.sql, rules.limit());
    } catch (SQLException e) {
      fail(entrant, e);
      if (entrant.ranOutOfMemory()) {
        freeHeap();
      }
      return;
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    entrant.seconds.add(seconds);
    entrant.work = session.latestWork();
    entrant.taskShare = TaskMeter.latest().total() / seconds;
    report(entrant, round + ": " + Figures.seconds(seconds));
    if (entrant.side != Side.FLOOR) {
      result.compare(entrant, withChecks(rows)).ifPresent(event -> report(entrant, event));
    }
  }

  /** Hive holds a failed task's operators until a task succeeds, which would fail the next run. */
  private void freeHeap() throws SQLException {
    session.useBraid(false);
    session.set("hive.fetch.task.conversion", "none");
    session.execute("SELECT 1");
  }

  /**
   * Only the number of Spark's rows is compared, since its hash and its rounding are not Hive's.
   */
  private void timeSpark(Entrant entrant, String round) {
    SparkPeer spark = rules.spark().orElseThrow();
    try {
      spark.prepare(session, workload);
      long start = System.nanoTime();
      int rows = spark.run(entrant.sql, rules.limit());
      entrant.seconds.add((System.nanoTime() - start) / 1e9);
      report(entrant, round + ": " + Figures.seconds(Iterables.getLast(entrant.seconds)));
      if (workload.timed().isQuery()
          && result.expected != null
          && rows != result.expected.values().size()) {
        result.wrong.add(Side.SPARK);
      }
    } catch (SQLException e) {
      fail(entrant, e);
    }
  }

  private ResultRows withChecks(ResultRows rows) throws SQLException {
    List<List<Object>> all = new ArrayList<>(rows.values());
    common.restore();
    session.useBraid(false);
    session.run(workload.after(), all::add);
    return new ResultRows(rows.columns(), all);
  }

  private void watchMemory(List<Entrant> entrants) throws SQLException {
    for (Entrant entrant : entrants) {
      report(entrant, "watching the heap");
      configure(entrant);
      // The large buffer is allocated whole, and would hide what the plan itself needs.
      session.setSortBuffer(DEFAULT_SORT_BUFFER_MB);
      try (HeapWatch heap = new HeapWatch()) {
        session.execute(entrant.sql, rules.limit());
        entrant.peakHeap = Figures.bytes(heap.peak());
      } catch (SQLException e) {
        report(entrant, "failed while watched: " + HiveErrors.summary(e));
        continue;
      }
      withChecks(ResultRows.NONE);
    }
  }

  private void timeCompiling(List<Entrant> entrants) throws SQLException {
    for (int i = 0; i < COMPILATIONS; i++) {
      for (Entrant entrant : i % 2 == 0 ? entrants : Lists.reverse(entrants)) {
        configure(entrant);
        long start = System.nanoTime();
        explain(entrant.sql);
        entrant.compileSeconds.add((System.nanoTime() - start) / 1e9);
      }
    }
  }

  private void configure(Entrant entrant) throws SQLException {
    common.restore();
    session.useBraid(entrant.side == Side.BRAID);
    if (entrant.hasLargeBuffer) {
      session.setSortBuffer(Entrant.LARGE_BUFFER_MB);
    }
    for (Map.Entry<String, Object> setting : entrant.settings.entrySet()) {
      session.set(setting.getKey(), setting.getValue());
    }
  }

  private void fail(Entrant entrant, SQLException cause) {
    if (cause instanceof SQLTimeoutException) {
      entrant.timedOut = true;
      report(entrant, "stopped at the limit of " + rules.limit().toSeconds() + " s");
    } else {
      entrant.error = HiveErrors.summary(cause);
      report(entrant, "failed: " + entrant.error);
    }
  }

  private void report(Entrant entrant, String event) {
    progress.accept(workload.name() + ": " + entrant + ", " + event);
  }
}
