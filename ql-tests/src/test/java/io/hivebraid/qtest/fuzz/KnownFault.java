package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.script.Script;
import io.hivebraid.qtest.ReleaseServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Faults of stock Hive that make it disagree with Braid. Each has a script among the resources that
 * shows it with Braid off. A remedy must not be a mere change of what is vectorized: Braid has to
 * give the values of stock's own mode.
 */
enum KnownFault {
  /** The merge join misses array keys of different lengths, which the hash join finds. */
  RAGGED_ARRAY_KEYS(
      query -> query.finds("\\bf_array AS k") && query.finds("JOIN|EXISTS"),
      Map.of(
          HiveSettings.MAP_JOINS,
          "true",
          HiveSettings.BROADCAST_LIMIT,
          "100000000",
          "hive.auto.convert.join.hashtable.max.entries",
          "100000000",
          "hive.mapjoin.smalltable.filesize",
          "100000000"),
      false),

  /** The optimizer drops the SORT BY of a subquery, on which a list's order may rest. */
  DROPPED_SORT_BY(
      query -> query.finds("SORT BY") && query.finds("collect_list"),
      Map.of("hive.remove.orderby.in.subquery", "false"),
      true),

  /** The dynamically partitioned hash join loses rows when the number of reducers is forced. */
  FORCED_HASH_JOIN(
      query ->
          query.settings().containsKey(HiveSettings.PARTITIONED_HASH_JOINS)
              && query.settings().containsKey(Spread.FORCED_REDUCERS),
      Map.of(Spread.FORCED_REDUCERS, "-1"),
      true),

  /** A BINARY key is hashed with stale bytes, so that equal keys reach different reducers. */
  STALE_BINARY_HASH(
      query -> query.mentions(Kind.BINARY.columnName()), Map.of(Spread.FORCED_REDUCERS, "1"), true),

  /** Hive 3 hashes each side of a join by the bucketing version of its own table. */
  MIXED_HASH_VERSIONS(
      query -> ReleaseServer.isWanted() && query.finds("_bucketed\\b"),
      Map.of(Spread.FORCED_REDUCERS, "1"),
      true),

  /** A MapReduce job that reads a Parquet table twice may give one reader's filter to both. */
  SHARED_PARQUET_FILTER(
      query -> query.finds("JOIN|UNION|EXISTS"),
      Map.of("hive.optimize.index.filter", "false"),
      true),

  /** On MapReduce, the top-N that Hive puts before a ranking window can lose a partition. */
  RANK_PUSHDOWN(
      query -> query.finds("(rank|row_number)\\(\\) OVER"),
      Map.of("hive.limit.pushdown.memory.usage", "0"),
      true),

  /** The vectorized window fails on an array among its sort keys. */
  VECTOR_WINDOW_ON_ARRAY(
      "RuntimeException at org.apache.hadoop.hive.ql.exec.vector.ptf.VectorPTFOperator"
          + ".columnVectorTypeToTypeInfo"),

  /** The vectorized filter for a window's first ranks fails on a struct among its keys. */
  VECTOR_STRUCT_KEY(
      "HiveException at org.apache.hadoop.hive.ql.exec.vector.VectorColumnSetInfo.addKey");

  private final Predicate<Query> condition;
  private final Map<String, String> remedy;
  private final boolean keepsOperators;
  private final String signature;

  /**
   * Wrong rows.
   *
   * @param remedy settings under which Hive answers rightly
   * @param keepsOperators whether the remedy leaves Braid the same steps to rewrite
   */
  KnownFault(Predicate<Query> condition, Map<String, String> remedy, boolean keepsOperators) {
    this.condition = condition;
    this.remedy = remedy;
    this.keepsOperators = keepsOperators;
    signature = "";
  }

  /** A failure, by its {@link Answer#signature}. */
  KnownFault(String signature) {
    condition = query -> false;
    remedy = Map.of();
    keepsOperators = false;
    this.signature = signature;
  }

  static Optional<KnownFault> of(Answer failure) {
    String signature = failure.signature();
    return Stream.of(values()).filter(fault -> fault.signature.equals(signature)).findFirst();
  }

  /** If only Braid's plan meets such a failure, Braid has vectorized what stock Hive does not. */
  boolean failsOnVectors() {
    return signature.contains(".exec.vector.");
  }

  /** Stock's right answer, if this fault made it give the wrong one. */
  Optional<Answer> corrected(Runner runner, Query query, Answer stock) throws SQLException {
    if (!condition.test(query)) {
      return Optional.empty();
    }
    return Optional.of(runner.runStock(query.with(remedy)))
        .filter(right -> !right.failed() && !right.sameAs(stock));
  }

  /**
   * Whether the fault struck stock Hive, and Braid gives the right answer. Braid may have kept the
   * faulty operator, so it gets the remedy too where that still puts it to the test.
   */
  boolean explains(Runner runner, Judgement difference) throws SQLException {
    Query query = difference.query().with(difference.layout().reducerSettings());
    Optional<Answer> right = corrected(runner, query, difference.stock());
    return right.isPresent()
        && (right.get().sameAs(difference.braid())
            || keepsOperators
                && right
                    .get()
                    .sameAs(
                        runner.runBraid(query.with(difference.layout().settings()).with(remedy))));
  }

  /** Its last statement shows the fault. */
  Script script() throws IOException {
    return Script.read(KnownFault.class.getResource(name().toLowerCase(Locale.ROOT) + ".sql"));
  }
}
