package io.hivebraid.cli.check;

import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.text.Figures;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares two results in any order: here if they are small, or else by checksums. */
final class Comparison {
  private static final Pattern OPEN_TO_CHANCE =
      Pattern.compile("(?i)\\b(LIMIT|row_number|rand|uuid|collect_list|collect_set)\\b");

  /** A query, and how to run it or a query around it. */
  record Side(String sql, Runner runner) {}

  interface Runner {
    Fetch run(String sql, int mostRows) throws SQLException;
  }

  private record Pair(Fetch stock, Fetch braid) {
    boolean isWhole() {
      return braid.isWhole() && stock.isWhole();
    }

    Optional<String> difference() {
      return RowComparison.difference(stock.rows(), braid.rows(), false);
    }
  }

  private final Side stock;
  private final Side braid;
  private final int mostRows;
  private Pair timed;
  private List<String> types;

  Comparison(Side stock, Side braid, int mostRows) {
    this.stock = stock;
    this.braid = braid;
    this.mostRows = mostRows;
  }

  /** Runs both sides, whose rows come from the user's {@code statement}. */
  CheckResult.Rows run(String statement) throws SQLException {
    timed = fetch(UnaryOperator.identity(), mostRows);
    if (timed.isWhole()) {
      return rows(timed.stock.rows().values().size(), false, timed.difference(), statement);
    }
    types = timed.braid.types();
    timed = fetch(sql -> new Checksums(sql, types).summary(), Checksums.BUCKETS);
    if (!timed.isWhole()) {
      throw new SQLException("too many floating-point columns to compare by checksums");
    }
    return rows(rowCount(timed.stock), true, firstDifference(timed), statement);
  }

  /** The query that summed up Braid's rows, if they were compared by checksums. */
  String checksumQuery() {
    return new Checksums(braid.sql, types).summary();
  }

  double stockSeconds() {
    return timed.stock.seconds();
  }

  double braidSeconds() {
    return timed.braid.seconds();
  }

  private static CheckResult.Rows rows(
      long count, boolean byChecksums, Optional<String> difference, String statement) {
    Matcher chance = OPEN_TO_CHANCE.matcher(statement);
    String caution =
        chance.find()
            ? "\n  The query uses "
                + chance.group()
                + ", so it may have more than one right answer."
            : "";
    return new CheckResult.Rows(count, byChecksums, difference.map(text -> text + caution));
  }

  /** Braid goes first, so that the cold start of a session never counts against stock Hive. */
  private Pair fetch(UnaryOperator<String> around, int most) throws SQLException {
    Fetch first = braid.runner.run(around.apply(braid.sql), most);
    return new Pair(
        first.isWhole() ? stock.runner.run(around.apply(stock.sql), most) : null, first);
  }

  private Optional<String> firstDifference(Pair sums) throws SQLException {
    Map<Long, ResultRows> expected = byBucket(sums.stock);
    Map<Long, ResultRows> actual = byBucket(sums.braid);
    List<Long> differing =
        Stream.concat(expected.keySet().stream(), actual.keySet().stream())
            .distinct()
            .filter(
                bucket ->
                    RowComparison.difference(
                            expected.getOrDefault(bucket, ResultRows.NONE),
                            actual.getOrDefault(bucket, ResultRows.NONE),
                            false)
                        .isPresent())
            .toList();
    if (differing.isEmpty()) {
      return Optional.empty();
    }
    Pair sample = fetch(sql -> new Checksums(sql, types).rowsOf(differing.get(0)), mostRows);
    Optional<String> rows = sample.isWhole() ? sample.difference() : Optional.empty();
    return Optional.of(
        "expected %d rows, got %d; they differ in %s"
                .formatted(
                    rowCount(sums.stock),
                    rowCount(sums.braid),
                    Figures.count(differing.size(), "checksum"))
            + rows.map(text -> ". Under the first: " + text).orElse(""));
  }

  private static Map<Long, ResultRows> byBucket(Fetch summary) {
    Map<Long, ResultRows> buckets = new TreeMap<>();
    summary
        .rows()
        .values()
        .forEach(row -> buckets.put(whole(row.get(0)), new ResultRows(List.of(), List.of(row))));
    return buckets;
  }

  private static long rowCount(Fetch summary) {
    return summary.rows().values().stream().mapToLong(row -> whole(row.get(1))).sum();
  }

  private static long whole(Object value) {
    return Long.parseLong(value.toString());
  }
}
