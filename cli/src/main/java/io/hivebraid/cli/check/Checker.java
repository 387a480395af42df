package io.hivebraid.cli.check;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.cli.rows.RowComparison;
import io.hivebraid.cli.text.Figures;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a query with Braid on and off, and compares the rows in any order. */
public final class Checker {
  private static final Pattern OPEN_TO_CHANCE =
      Pattern.compile(
          "(?i)\\b(LIMIT|row_number|rand|uuid|collect_list|collect_set|current_timestamp)\\b");

  private final Session session;
  private final int mostRows;

  /** A result of more than {@code mostRows} rows is compared on the server. */
  public Checker(Session session, int mostRows) {
    this.session = session;
    this.mostRows = mostRows;
  }

  private record Pair(boolean rewritten, Fetch stock, Fetch braid) {
    boolean isWhole() {
      return braid.isWhole() && stock.isWhole();
    }

    Optional<String> difference() {
      return RowComparison.difference(stock.rows(), braid.rows(), false);
    }
  }

  /** Checks {@code sql}, which must only read. */
  public CheckResult check(String name, String sql) throws SQLException {
    // A cached result would be compared with itself.
    session.set("hive.query.results.cache.enabled", false);
    Pair pair = run(sql, mostRows);
    if (pair.isWhole()) {
      return verdict(name, sql, pair, pair.stock.rows().values().size(), false, pair.difference());
    }
    Checksums checksums = new Checksums(sql, pair.braid.types());
    Pair sums = run(checksums.summary(), Checksums.BUCKETS);
    if (!sums.isWhole()) {
      throw new SQLException("too many floating-point columns to compare by checksums");
    }
    return verdict(name, sql, sums, rowCount(sums.stock), true, firstDifference(checksums, sums));
  }

  private static CheckResult verdict(
      String name,
      String sql,
      Pair pair,
      long rows,
      boolean byChecksums,
      Optional<String> difference) {
    Matcher chance = OPEN_TO_CHANCE.matcher(sql);
    String caution =
        chance.find()
            ? "\n  The query uses "
                + chance.group()
                + ", so it may have more than one right answer."
            : "";
    return new CheckResult(
        name,
        pair.rewritten,
        rows,
        byChecksums,
        pair.stock.seconds(),
        pair.braid.seconds(),
        difference.map(text -> text + caution));
  }

  /** Braid goes first, so that the cold start of a session never counts against stock Hive. */
  private Pair run(String sql, int most) throws SQLException {
    boolean rewritten;
    Fetch braid;
    try {
      rewritten = Compiled.of(session, sql).report().rewritten();
      braid = Fetch.of(session, sql, most);
    } catch (SQLException e) {
      runStock(sql, 0);
      throw new SQLException("fails only with Braid on: " + HiveErrors.summary(e), e);
    }
    return new Pair(rewritten, braid.isWhole() ? runStock(sql, most) : null, braid);
  }

  private Fetch runStock(String sql, int most) throws SQLException {
    session.useBraid(false);
    return Fetch.of(session, sql, most);
  }

  private Optional<String> firstDifference(Checksums checksums, Pair sums) throws SQLException {
    Map<Long, ResultRows> stock = byBucket(sums.stock);
    Map<Long, ResultRows> braid = byBucket(sums.braid);
    List<Long> differing =
        Stream.concat(stock.keySet().stream(), braid.keySet().stream())
            .distinct()
            .filter(
                bucket ->
                    RowComparison.difference(
                            stock.getOrDefault(bucket, ResultRows.NONE),
                            braid.getOrDefault(bucket, ResultRows.NONE),
                            false)
                        .isPresent())
            .toList();
    if (differing.isEmpty()) {
      return Optional.empty();
    }
    Pair sample = run(checksums.rowsOf(differing.get(0)), mostRows);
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
