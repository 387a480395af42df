package io.hivebraid.qtest.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.HiveSession;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.qtest.SharedHive;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins a power-law graph with itself, and reads each reducer's load from the engine's counter. */
class PowerLawIT {
  private static final int REDUCERS = 16;
  private static final int NODES = 50_000;
  private static final String CHAIN =
      "SELECT count(*), sum(meter(r.id + s.id + t.id))"
          + " FROM links r JOIN links s ON r.dst = s.src JOIN links t ON s.dst = t.src";
  private static final String TRIANGLE = CHAIN + " AND t.dst = r.src";

  /** At exponent 2, one node has half the links. */
  @ParameterizedTest
  @ValueSource(doubles = {1.2, 2.0})
  void theFullestReducerGetsAtMostTwiceTheMean(double exponent) throws IOException, SQLException {
    try (HiveSession session = SharedHive.openSession(Engine.MR)) {
      session.set("hive.stats.kll.enable", true);
      session.set("hive.auto.convert.join", false);
      session.execute("CREATE TEMPORARY FUNCTION meter AS '" + ReducerMeter.class.getName() + "'");
      // The hubs that links leave are not those that they enter, which keeps the results small.
      session.execute(
          "CREATE TABLE links STORED AS ORC AS SELECT n AS id, %s AS src, %d - %s AS dst FROM %s"
              .formatted(
                  Numbers.powerLaw(NODES, exponent, 1),
                  NODES,
                  Numbers.powerLaw(NODES, exponent, 2),
                  Numbers.thousands(100)));
      try {
        check(session, "chain", CHAIN, exponent);
        check(session, "triangle", TRIANGLE, exponent);
      } finally {
        session.execute("DROP TABLE links");
      }
    }
  }

  private static void check(HiveSession session, String shape, String query, double exponent)
      throws SQLException {
    session.useBraid(false);
    session.set("mapreduce.job.reduces", 1);
    ResultRows expected = session.execute(query);

    session.useBraid(true);
    session.set("mapreduce.job.reduces", REDUCERS);
    // On vectors a function starts with its first row, and a reducer may output none.
    session.set("hive.vectorized.execution.enabled", false);
    assertThat(session.execute("EXPLAIN " + query).text()).contains("Multiway Join Operator");
    ReducerMeter.REDUCERS.clear();
    assertThat(session.execute(query).values()).isEqualTo(expected.values());

    double rows = fullestToMean(task -> task.getCounter("HIVE", "BRAID_CELL_ROWS"));
    // Only for the record: a block of one heavy key packs into few bytes, but is no less work.
    double bytes = fullestToMean(task -> task.getCounter(TaskCounter.REDUCE_SHUFFLE_BYTES));
    System.out.printf(
        Locale.ROOT,
        "%s, exponent %s: fullest reducer / mean = %.2f in rows, %.2f in bytes%n",
        shape,
        exponent,
        rows,
        bytes);
    assertThat(rows).isBetween(1.0, 2.0);
  }

  private static double fullestToMean(Function<Reporter, Counter> counter) {
    LongSummaryStatistics loads =
        ReducerMeter.REDUCERS.values().stream()
            .map(counter)
            .mapToLong(Counter::getValue)
            .summaryStatistics();
    return loads.getMax() / (loads.getSum() / (double) REDUCERS);
  }
}
