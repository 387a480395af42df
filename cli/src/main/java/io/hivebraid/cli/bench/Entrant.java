package io.hivebraid.cli.bench;

import io.hivebraid.cli.hive.Work;
import io.hivebraid.cli.rows.ResultRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;

/** One side with one choice of settings, and what its runs have shown so far. */
final class Entrant {
  static final int LARGE_BUFFER_MB = 800;

  final Side side;
  final JoinMethod join;
  final Map<String, Object> settings;
  final String sql;

  /** The first is the warm-up. */
  final List<Double> seconds = new ArrayList<>();

  final List<Double> compileSeconds = new ArrayList<>();
  boolean hasLargeBuffer;
  String plan = "";
  Work work;

  /** The part of the latest run that tasks took; NaN unless that was metered. */
  double taskShare = Double.NaN;

  String peakHeap = "?";
  boolean timedOut;
  String error;

  /** What it answered, if a fault of stock Hive made that wrong. */
  ResultRows wrongRows;

  Entrant(Side side, JoinMethod join, Map<String, Object> settings, String sql) {
    this.side = side;
    this.join = join;
    this.settings = settings;
    this.sql = sql;
  }

  /** The same plan with a larger sort buffer, which has not run yet. */
  Entrant withLargeBuffer() {
    Entrant twin = new Entrant(side, join, settings, sql);
    twin.plan = plan;
    twin.hasLargeBuffer = true;
    return twin;
  }

  boolean finished() {
    return !timedOut && error == null && wrongRows == null;
  }

  boolean ranOutOfMemory() {
    return error != null && error.matches("(?s).*(OutOfMemoryError|Java heap space|GC overhead).*");
  }

  /** By Braid's report in the plan. */
  boolean isRewritten() {
    return plan.contains("rewritten: true");
  }

  double fastest() {
    return seconds.stream().min(Double::compare).orElse(Double.POSITIVE_INFINITY);
  }

  /** The median of the runs after the warm-up, or the warm-up if there was no other. */
  double time() {
    return median(seconds.size() > 1 ? seconds.subList(1, seconds.size()) : seconds);
  }

  /** The slowest run after the warm-up less the fastest, as a share of the median. */
  double spread() {
    var runs = seconds.stream().skip(1).mapToDouble(Double::doubleValue).summaryStatistics();
    return runs.getCount() < 2 ? 0 : (runs.getMax() - runs.getMin()) / time();
  }

  static double median(List<Double> values) {
    return StatUtils.percentile(values.stream().mapToDouble(Double::doubleValue).toArray(), 50);
  }

  @Override
  public String toString() {
    return side
        + (join == JoinMethod.MERGE ? "" : " with " + join + " joins")
        + (hasLargeBuffer ? ", sorting in " + LARGE_BUFFER_MB + " MB" : "");
  }
}
