package io.hivebraid.qtest.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.qtest.fuzz.Judgement.Verdict;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class RefereeTest {
  private static final Query QUERY = new Query("SELECT 1", Map.of(), List.of(), false);
  private static final Query HASH_JOIN =
      QUERY.with(Map.of(HiveSettings.PARTITIONED_HASH_JOINS, "true"));
  private static final Spread LAYOUT = new Spread(7, true, 16, 0, "", false);

  private final List<Map<String, String>> stockRuns = new ArrayList<>();

  @Test
  void stockRunsOnceWithBraidsReducers() throws SQLException {
    assertThat(verdict(QUERY, query -> rows("a"), query -> rows("a"))).isEqualTo(Verdict.SAME);
    assertThat(stockRuns).containsExactly(Map.of(Spread.FORCED_REDUCERS, "7"));
  }

  @Test
  void noOtherPlanOfStocksExcusesADifference() throws SQLException {
    Function<Query, Answer> stock = query -> rows(stockRuns.size() == 1 ? "row mode" : "vectors");
    assertThat(verdict(QUERY, stock, query -> rows("vectors"))).isEqualTo(Verdict.DIFFERENCE);
  }

  @Test
  void failureOfBraidAloneIsAFault() throws SQLException {
    assertThat(verdict(QUERY, query -> rows(), query -> failure("x"))).isEqualTo(Verdict.FAULT);
  }

  @Test
  void failureOfStockLeavesNothingToCompare() throws SQLException {
    assertThat(verdict(QUERY, query -> failure("x"), query -> failure("x")))
        .isEqualTo(Verdict.SKIPPED);
    assertThat(failure("x").sameAs(failure("x"))).isFalse();
  }

  @Test
  void knownFailureOnVectorsExcusesStockAlone() throws SQLException {
    Answer known =
        failure(
            "HiveException\n\tat org.apache.hadoop.hive.ql.exec.vector.VectorColumnSetInfo.addKey()");
    assertThat(verdict(QUERY, query -> known, query -> known)).isEqualTo(Verdict.KNOWN);
    assertThat(verdict(QUERY, query -> rows(), query -> known)).isEqualTo(Verdict.FAULT);
  }

  @Test
  void knownFaultExplainsADifference() throws SQLException {
    assertThat(verdict(HASH_JOIN, RefereeTest::losesARowIfForced, query -> rows("a", "b")))
        .isEqualTo(Verdict.KNOWN);
    Function<Query, Answer> losesAnother = query -> isForced(query) ? rows("b") : rows("a", "b");
    assertThat(verdict(HASH_JOIN, RefereeTest::losesARowIfForced, losesAnother))
        .isEqualTo(Verdict.KNOWN);
  }

  @Test
  void knownFaultNeedsItsCondition() throws SQLException {
    assertThat(verdict(QUERY, RefereeTest::losesARowIfForced, query -> rows("a", "b")))
        .isEqualTo(Verdict.DIFFERENCE);
  }

  @Test
  void knownFaultMustHaveStruckStock() throws SQLException {
    assertThat(verdict(HASH_JOIN, query -> rows("a", "b"), RefereeTest::losesARowIfForced))
        .isEqualTo(Verdict.DIFFERENCE);
  }

  @Test
  void knownFaultDoesNotCoverAnotherWrongAnswer() throws SQLException {
    assertThat(verdict(HASH_JOIN, RefereeTest::losesARowIfForced, query -> rows("c")))
        .isEqualTo(Verdict.DIFFERENCE);
  }

  @Test
  void signatureIsTheDeepestExceptionAndItsFirstFrameOutsideLibraries() {
    String trace =
        """
        Vertex failed: java.lang.RuntimeException: while running
        \tat org.apache.hadoop.hive.ql.exec.tez.TezProcessor.run(TezProcessor.java:1)
        Caused by: java.lang.NullPointerException: no key
        \tat java.base/java.util.Objects.requireNonNull(Objects.java:2)
        \tat %s.process(Unknown Source)
        \tat org.apache.hadoop.hive.ql.exec.Operator.forward(Operator.java:3)
        """;
    assertThat(failure(trace.formatted("org.apache.hadoop.hive.ql.exec.PTFOperator")).signature())
        .isEqualTo("NullPointerException at org.apache.hadoop.hive.ql.exec.PTFOperator.process");
    assertThat(failure(trace.formatted("io.hivebraid.Kernel")).signature())
        .isEqualTo("NullPointerException at io.hivebraid.Kernel.process");
  }

  private Verdict verdict(Query query, Function<Query, Answer> stock, Function<Query, Answer> braid)
      throws SQLException {
    Runner runner =
        new Runner() {
          @Override
          public Answer runStock(Query run) {
            stockRuns.add(run.settings());
            return stock.apply(run);
          }

          @Override
          public Answer runBraid(Query run) {
            return braid.apply(run);
          }
        };
    return new Referee(runner).compare(query, List.of(LAYOUT)).verdict();
  }

  private static Answer losesARowIfForced(Query query) {
    return isForced(query) ? rows("a") : rows("a", "b");
  }

  private static boolean isForced(Query query) {
    return query.settings().get(Spread.FORCED_REDUCERS).equals("7");
  }

  private static Answer rows(String... rows) {
    return new Answer(List.of(rows), null, "");
  }

  private static Answer failure(String message) {
    return new Answer(List.of(), new SQLException(message), "");
  }
}
