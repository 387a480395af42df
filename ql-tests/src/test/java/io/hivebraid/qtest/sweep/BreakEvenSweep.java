package io.hivebraid.qtest.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Times Hive's plan and the multiway join on both sides of the break-even point, and prints how
 * much the cost model's choice loses. It is a benchmark, which runs only when named: {@code
 * -Dit.test=BreakEvenSweep}. {@code -Dsweep.from} and {@code -Dsweep.to} choose among its cases.
 */
class BreakEvenSweep {
  private static final String MODE = "hive.optimize.correlation.mode";
  private static final String OPERATOR = "Multiway Join Operator";
  private static final Pattern COSTS =
      Pattern.compile("estimated cost: (\\S+) s; Hive's plan: (\\S+) s");
  private static final int RUNS = 3;

  @Test
  void sweep() throws IOException, SQLException {
    int from = Integer.getInteger("sweep.from", 1);
    int to = Integer.getInteger("sweep.to", SweepCase.ALL.size());
    List<SweepCase> cases = SweepCase.ALL.subList(from - 1, to);
    try (HiveSession session = SharedHive.openSession(Engine.TEZ)) {
      configure(session);
      for (SweepCase each : cases) {
        for (String table : each.tables()) {
          session.execute(table);
        }
      }
      // The first race warms the JVM up.
      race(session, cases.get(0));
      System.out.println(
          "| Shape | Rows, thousands | Keys | Skew | Cells | Estimated, Hive | Estimated, grid"
              + " | Hive | Grid | Picked | Picked / faster |");
      for (SweepCase each : cases) {
        System.out.println(race(session, each));
      }
    }
  }

  private static void configure(HiveSession session) throws SQLException {
    session.set("hive.stats.kll.enable", true);
    session.set("hive.auto.convert.join", false);
    // Enough that no sort spills.
    session.set("tez.runtime.io.sort.mb", 200);
    for (String correlation : List.of("input", "transit", "jobflow")) {
      session.set("hive.optimize.correlation." + correlation, false);
    }
  }

  private static String race(HiveSession session, SweepCase point) throws SQLException {
    session.set("hive.optimize.correlation.cells", point.cells());
    session.useBraid(true);
    session.set(MODE, "cost");
    String plan = session.execute("EXPLAIN " + point.query()).text();
    Matcher estimates = COSTS.matcher(plan);
    assertThat(estimates.find()).as(plan).isTrue();
    session.set(MODE, "always");
    assertThat(session.execute("EXPLAIN " + point.query()).text()).contains(OPERATOR);

    double[][] seconds = new double[2][RUNS];
    for (int run = 0; run < RUNS; run++) {
      ResultRows[] rows = new ResultRows[2];
      for (int side = 0; side < 2; side++) {
        session.useBraid(side == 1);
        long start = System.nanoTime();
        rows[side] = session.execute(point.query());
        seconds[side][run] = (System.nanoTime() - start) / 1e9;
      }
      assertThat(rows[1].values()).isEqualTo(rows[0].values());
    }
    double hive = median(seconds[0]);
    double grid = median(seconds[1]);
    boolean picksGrid = plan.contains(OPERATOR);
    return String.format(
        Locale.ROOT,
        "| %s | %d, %d, %d | %,d | %s | %,d | %s | %s | %.2f | %.2f | %s | %.2f |",
        point.shape().name().toLowerCase(Locale.ROOT),
        point.ends(),
        point.middle(),
        point.ends(),
        point.keys(),
        point.exponent() == 0 ? "none" : point.exponent(),
        point.cells(),
        estimates.group(2),
        estimates.group(1),
        hive,
        grid,
        picksGrid ? "grid" : "Hive",
        (picksGrid ? grid : hive) / Math.min(hive, grid));
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
