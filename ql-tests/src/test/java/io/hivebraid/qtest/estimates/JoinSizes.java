package io.hivebraid.qtest.estimates;

import io.hivebraid.cli.hive.HiveSession;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The size of one join, and four estimates of it.
 *
 * @param ranges Braid's from distinct counts with the least and greatest value
 * @param counts Braid's from distinct counts alone, as it has them for text
 */
record JoinSizes(
    Keys keys, double actual, double histograms, double ranges, double counts, double hives) {
  static final String HEADER =
      """
      | Keys | Actual rows | Histograms | Counts and ranges | Counts alone | Hive's own |
      |---|--:|--:|--:|--:|--:|""";

  private static final int ROWS = 100_000;
  private static final Pattern BRAIDS = Pattern.compile("result: ([\\d,]+)");
  private static final Pattern HIVES =
      Pattern.compile("Merge Join Operator.*?Num rows: (\\d+)", Pattern.DOTALL);

  /** Makes both sides twice in the current database, with and without histograms. */
  static void createTables(HiveSession session) throws SQLException {
    session.useBraid(false);
    for (String kind : new String[] {"plain", "sketched"}) {
      session.set("hive.stats.kll.enable", kind.equals("sketched"));
      createSide(session, kind + "_left", keys -> keys.left);
      createSide(session, kind + "_right", keys -> keys.right);
    }
    session.execute("CREATE TABLE digits (digit BIGINT) STORED AS ORC");
    session.execute("INSERT INTO digits SELECT i FROM " + numbers(10));
  }

  static JoinSizes measure(HiveSession session, Keys keys) throws SQLException {
    String number = keys + "_number";
    session.useBraid(false);
    String actual =
        """
        SELECT sum(a.n * b.n)
        FROM (SELECT %1$s k, count(*) n FROM plain_left GROUP BY %1$s) a
        JOIN (SELECT %1$s k, count(*) n FROM plain_right GROUP BY %1$s) b ON a.k = b.k""";
    double rows = Double.parseDouble(session.execute(actual.formatted(number)).text());
    double hives = find(HIVES, session.execute(explain("sketched", number)).text());
    session.useBraid(true);
    return new JoinSizes(
        keys,
        rows,
        braids(session, "sketched", number),
        braids(session, "plain", number),
        braids(session, "plain", keys + "_text"),
        hives);
  }

  /** The factor, 1 or more, by which an estimate is too high or too low. */
  double error(double estimate) {
    return Math.max(estimate / actual, actual / estimate);
  }

  String tableRow() {
    return String.format(
        Locale.ROOT,
        "| %s | %,.0f | %,.0f | %,.0f | %,.0f | %,.0f |",
        keys.label,
        actual,
        histograms,
        ranges,
        counts,
        hives);
  }

  /** EXPLAIN gives the rows of a multiway join, so a third table gives each row one partner. */
  private static double braids(HiveSession session, String kind, String key) throws SQLException {
    String query = explain(kind, key) + " JOIN digits d ON d.digit = b.digit";
    return find(BRAIDS, session.execute(query).text());
  }

  private static String explain(String kind, String key) {
    return "EXPLAIN SELECT count(*) FROM %1$s_left a JOIN %1$s_right b ON a.%2$s = b.%2$s"
        .formatted(kind, key);
  }

  private static void createSide(HiveSession session, String table, Function<Keys, String> side)
      throws SQLException {
    String columns = each(keys -> "%1$s_number BIGINT, %1$s_text STRING".formatted(keys));
    String values =
        each(keys -> "floor(%1$s), CAST(floor(%1$s) AS STRING)".formatted(side.apply(keys)));
    session.execute("CREATE TABLE %s (digit BIGINT, %s) STORED AS ORC".formatted(table, columns));
    session.execute(
        "INSERT INTO %s SELECT i %% 10, %s FROM (SELECT i, i / %d AS u FROM %s) places"
            .formatted(table, values, ROWS, numbers(ROWS)));
  }

  private static String each(Function<Keys, String> text) {
    return Arrays.stream(Keys.values()).map(text).collect(Collectors.joining(", "));
  }

  private static String numbers(int count) {
    return "(SELECT posexplode(split(space(%d), ' ')) AS (i, blank)) numbers".formatted(count - 1);
  }

  private static double find(Pattern figure, String plan) {
    Matcher found = figure.matcher(plan);
    if (!found.find()) {
      throw new AssertionError("No " + figure + " in:\n" + plan);
    }
    return Double.parseDouble(found.group(1).replace(",", ""));
  }
}
