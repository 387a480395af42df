package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.hive.SavedSettings;
import io.hivebraid.qtest.ReleaseServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Braid's window functions against Hive's own, row by row and on vectors. Hive picks its evaluators
 * by all the calls of a window, so each case holds calls that get the same ones.
 */
class WindowCases {
  private static final String GROWING = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";
  private static final String WHOLE = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING";
  private static final String REST = "ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING";
  private static final String TRAILING = "ROWS BETWEEN 2 PRECEDING AND CURRENT ROW";
  private static final String AROUND = "ROWS BETWEEN 1 PRECEDING AND 3 FOLLOWING";
  private static final String PEERS = "RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";
  private static final String EXACT = "i l d wide";
  private static final String NUMBERS = EXACT + " x f";
  private static final String ORDERED = "i l d wide s v c ts day b";
  private static final String ON_VECTORS = "i l day";

  private static Shop shop;

  /** Partitions of one row to over a chunk. Each column has runs of NULLs, and few values. */
  @BeforeAll
  static void createTable() throws IOException, SQLException {
    shop = new Shop(Engine.TEZ);
    shop.session.set("hivevar:hive.optimize.correlation.strict", true);
    List<String> columns = new ArrayList<>();
    List.of(
            "i INT: -2147483648, 2147483647, -3, 0, 1, 2, 5",
            "l BIGINT: -9223372036854775807, 9223372036854775807, -1, 0, 7",
            "d DECIMAL(7,2): -99999.99, 99999.99, 0, 0.01, -0.05, 1.5",
            "wide DECIMAL(28,4): -999999999999999999999999.9999, 18446744073709551616, 0.0001, 0",
            "x DOUBLE: '-0.0', '-0.0', '0', '0.5', '-3', '1024'",
            "f FLOAT: '-0.0', '0', '0.25', '8', 'Infinity', 'NaN'",
            "s STRING: '', 'a', 'a ', '\\u00e8', '\\u00e9',  CAST(unhex('FE') AS STRING)",
            "v VARCHAR(3): '', 'a', 'b', '\\u00e8', '\\u00e9'",
            "c CHAR(3): '', 'a', 'abc', '\\u00e9'",
            "ts TIMESTAMP: '1969-12-31 23:59:59.5', '2020-01-01 00:00:00', '2020-01-01 00:00:00.000000001', '2020-01-01 00:00:01'",
            "day DATE: '0001-01-01', '1969-12-31', '1970-01-01', '1970-01-03', '9999-12-31'",
            "b BOOLEAN: true, false")
        .forEach(
            column -> {
              String[] parts = column.split(": | ", 3);
              columns.add(
                  ("CAST(IF(pmod(hash(md5(concat(n DIV 3, '%1$s'))), 3) = 0, NULL, array(%3$s)"
                          + "[pmod(hash(md5(concat(n, '%1$s'))), size(array(%3$s)))]) AS %2$s) AS `%1$s`")
                      .formatted(parts[0], parts[1], parts[2]));
            });
    shop.run(
        "CREATE TABLE series STORED AS ORC AS SELECT n, IF(n < 1200, 0, nullif(floor(pow(n - 1200, 0.7)), 40)) AS k, "
            + String.join(", ", columns)
            + " FROM (SELECT posexplode(split(space(1999), ' ')) AS (n, blank)) numbers");
  }

  @AfterAll
  static void close() throws SQLException {
    shop.close();
  }

  static Stream<Arguments> windows() {
    return (ReleaseServer.isWanted() ? ofHive3() : ofHive4())
        .map(window -> Arguments.of(window.onVectors, window.order, window.calls));
  }

  /** Its vectors know fewer frames, NULL sorts first, and a moving sum is left to Hive. */
  private static Stream<Window> ofHive3() {
    List<String> ranks = List.of("rank() $", "dense_rank() $");
    Stream<Window> own =
        Stream.of(
            onVectors(
                "n",
                of("row_number() $"),
                over(PEERS, "sum count", EXACT),
                over(PEERS, "min max", ON_VECTORS)),
            onVectors("k", over(WHOLE, "sum count", EXACT), over(WHOLE, "min max", ON_VECTORS)),
            onVectors(
                "b",
                ranks,
                over(PEERS, "sum count", EXACT),
                of("count(*) $" + PEERS, "count(s) $" + PEERS)),
            onVectors(
                "i DESC", ranks, over(PEERS, "sum", EXACT), over(PEERS, "min max", ON_VECTORS)),
            onVectors("s", ranks, over(PEERS, "sum count", "i")),
            onVectors("ts DESC NULLS LAST, v", over(PEERS, "sum count", "i")),
            onVectors("c, d, b", over(PEERS, "sum count", "i")),
            onVectors("f", ranks),
            inRows(
                "n DESC",
                over(AROUND, "count", EXACT),
                over(AROUND, "min max first_value last_value", "i s d"),
                of("last_value(s, true) $" + GROWING, "first_value(i, true) $" + GROWING)),
            inRows(
                "i",
                ranks,
                of("percent_rank() $", "cume_dist() $"),
                over("RANGE 2 PRECEDING", "sum count", EXACT),
                over(PEERS, "min", "s d"),
                over("RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING", "sum", "i d")),
            inRows("`day`", over("RANGE 2 PRECEDING", "sum count", "i d")),
            inRows("i DESC NULLS FIRST", over("RANGE 2 PRECEDING", "sum count", "i d")));
    return Stream.concat(
        own,
        ofHive4()
            .filter(window -> !window.onVectors && !window.order.matches("n DESC|i|`day` DESC")));
  }

  private static Stream<Window> ofHive4() {
    List<String> ranks = List.of("rank() $", "dense_rank() $");
    return Stream.of(
        onVectors(
            "n",
            of("row_number() $"),
            over(GROWING, "sum", NUMBERS),
            over(GROWING, "min max", ON_VECTORS),
            over(PEERS, "first_value", NUMBERS)),
        onVectors(
            "n DESC",
            over(TRAILING, "sum avg", EXACT),
            over(TRAILING, "min max", ON_VECTORS),
            over(REST, "sum", EXACT),
            over(WHOLE, "sum avg count", NUMBERS),
            of("last_value(d) $" + REST)),
        onVectors(
            "n",
            over("", "lag lead", NUMBERS + " day b"),
            of(
                "lag(i, 3, 7) $",
                "lead(l, 1100, 7) $",
                "lag(d, 2, 0) $",
                "lead(x, 2, 5) $",
                "sum(d) $" + GROWING)),
        onVectors(
            "i",
            ranks,
            over(PEERS, "sum avg count", NUMBERS),
            over(PEERS, "min max", ON_VECTORS),
            over("RANGE 2 PRECEDING", "sum avg count", EXACT),
            of("count(*) $" + PEERS)),
        onVectors(
            "`day` DESC",
            over("RANGE 2 PRECEDING", "sum count", "i d"),
            over("RANGE CURRENT ROW", "sum count", "i d")),
        onVectors("s", ranks, over(PEERS, "sum count", "i")),
        onVectors("ts DESC NULLS LAST, v", ranks, over(PEERS, "sum count", "i")),
        onVectors("c, d, b", ranks, over(PEERS, "sum count", "i")),
        onVectors("f", ranks),
        inRows(
            "n",
            of("row_number() $", "lag(s, 2, 'none') $", "lead(d, 4, 0) $", "lead(l, 1, 7) $"),
            over("", "lag lead", ORDERED),
            over(GROWING, "sum avg", NUMBERS),
            over(GROWING, "min max first_value last_value", ORDERED)),
        inRows(
            "n DESC",
            over(AROUND, "sum count", EXACT),
            over(TRAILING, "sum count", EXACT),
            over(AROUND, "min max first_value last_value", "i s d"),
            of(
                "last_value(s, true) $" + GROWING,
                "first_value(i, true) $" + GROWING,
                "last_value(d) IGNORE NULLS $" + GROWING)),
        inRows(
            "n",
            of(
                "ntile(7) $",
                "lead(s, 2) $",
                "last_value(s, true) $" + WHOLE,
                "first_value(i, true) $" + PEERS),
            over(AROUND, "sum count min first_value last_value", "i d"),
            over(WHOLE, "sum avg max", EXACT),
            over(GROWING, "sum avg count", "i l x f")),
        inRows(
            "i",
            ranks,
            of("percent_rank() $", "cume_dist() $"),
            over("RANGE BETWEEN 2 PRECEDING AND 3 FOLLOWING", "sum count", EXACT),
            over(PEERS, "min", "s d"),
            over("RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING", "sum", "i d")),
        inRows("`day` DESC", over("RANGE 2 PRECEDING", "sum count", "i d")),
        inRows("s", ranks, of("cume_dist() $"), over(PEERS, "sum count", "i")),
        inRows("ts, s DESC, c", ranks, over(PEERS, "sum count", "i")),
        inRows("f DESC, v", ranks));
  }

  @ParameterizedTest(name = "on vectors: {0}, by {1}")
  @MethodSource("windows")
  void functionsGiveHivesValues(boolean onVectors, String order, List<String> calls)
      throws Exception {
    SavedSettings saved = shop.session.saveSettings();
    try {
      shop.session.set("hive.vectorized.execution.ptf.enabled", onVectors);
      assertHivesValues(onVectors, order, calls);
    } finally {
      saved.restore();
    }
  }

  @Test
  void aPartitionMayBeLargerThanMemory() throws Exception {
    assumeFalse(ReleaseServer.isWanted(), "the counters are those of this JVM");
    SavedSettings saved = shop.session.saveSettings();
    try {
      BraidCounters.listenTo(shop);
      shop.session.set("hivevar:hive.optimize.correlation.memory", 50_000);
      assertHivesValues(
          false,
          "n",
          List.of(
              "ntile(3) $",
              "lead(s, 1100) $",
              "sum(d) $" + REST,
              "last_value(v) $" + WHOLE,
              "max(s) $" + AROUND));
      assertThat(BraidCounters.get("BRAID_SPILLS")).isPositive();
    } finally {
      shop.session.set("hivevar:hive.optimize.correlation.memory", 0);
      saved.restore();
    }
  }

  private static void assertHivesValues(boolean onVectors, String order, List<String> calls)
      throws SQLException {
    String query =
        calls.stream()
            .map(call -> call.replace("$", "OVER (PARTITION BY k ORDER BY " + order + " ") + ")")
            .collect(Collectors.joining(", ", "SELECT n, ", " FROM series"));
    assertThat(
            shop.plan(query)
                .lines()
                .filter(line -> line.matches(".*(Cell Window|left to Hive).*"))
                .map(String::strip))
        .containsOnly("Cell Window Operator");
    assertThat(
            shop.runStock("EXPLAIN VECTORIZATION OPERATOR " + query)
                .text()
                .contains("VectorPTFOperator"))
        .isEqualTo(onVectors);
    List<List<Object>> expected = byFirstColumn(shop.runStock(query).values());
    List<List<Object>> actual = byFirstColumn(shop.run(query).values());
    assertThat(actual).hasSize(2000).hasSameSizeAs(expected);
    List<String> differences = new ArrayList<>();
    for (int call = 0; call < calls.size(); call++) {
      int column = call + 1;
      IntStream.range(0, expected.size())
          .filter(
              row ->
                  !String.valueOf(expected.get(row).get(column))
                      .equals(String.valueOf(actual.get(row).get(column))))
          .findFirst()
          .ifPresent(
              row ->
                  differences.add(
                      "%s of row %d is %s, not %s"
                          .formatted(
                              calls.get(column - 1),
                              row,
                              actual.get(row).get(column),
                              expected.get(row).get(column))));
    }
    assertThat(differences).isEmpty();
  }

  private static List<List<Object>> byFirstColumn(List<List<Object>> rows) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> Integer.valueOf(row.get(0).toString())))
        .toList();
  }

  /** In a call, $ stands for the window, and the frame follows it. */
  private record Window(boolean onVectors, String order, List<String> calls) {}

  @SafeVarargs
  private static Window onVectors(String order, List<String>... calls) {
    return new Window(true, order, Stream.of(calls).flatMap(List::stream).toList());
  }

  @SafeVarargs
  private static Window inRows(String order, List<String>... calls) {
    return new Window(false, order, Stream.of(calls).flatMap(List::stream).toList());
  }

  private static List<String> of(String... calls) {
    return List.of(calls);
  }

  /** Each function of each column. */
  private static List<String> over(String frame, String functions, String columns) {
    return Stream.of(functions.split(" "))
        .flatMap(
            function ->
                Stream.of(columns.split(" "))
                    .map(column -> function + "(`" + column + "`) $" + frame))
        .toList();
  }
}
