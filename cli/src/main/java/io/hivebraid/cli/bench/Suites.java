package io.hivebraid.cli.bench;

import io.hivebraid.cli.data.GeneratedDatabase;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.tpcds.TpcdsDatabase;
import io.hivebraid.cli.tpch.TpchDatabase;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The built-in queries. All but those of the suite tpcds read the TPC-H database. */
public final class Suites {
  private static final String TPCH = "tpch/";
  private static final String TPCDS = "tpcds/";
  private static final String SKEW = "skew/";

  /** These TPC-DS queries come in two parts. */
  private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

  private static final Map<String, List<String>> SUITES =
      Map.of(
          "correlated",
          List.of("q17", "q18", "q21", "clicks", "split_orders"),
          "multiway",
          List.of("triangle", "chain", "mixed"),
          "variants",
          List.of(
              "variants/string_key",
              "variants/computed_key",
              "variants/composite_key",
              "variants/decimal_key",
              "variants/date_key",
              "variants/aggregates",
              "variants/outer_joins",
              "variants/windows",
              "variants/top_rows",
              "variants/latest_rows",
              "variants/parquet"),
          "etl",
          List.of("etl/deduplicate", "etl/upsert", "etl/multi_insert"),
          "everyday",
          Stream.of(
                  "join",
                  "outer_join",
                  "semi_join",
                  "anti_join",
                  "left_joins",
                  "group_by",
                  "distinct",
                  "count_distinct",
                  "collect_set",
                  "rollup",
                  "cube",
                  "union",
                  "intersect",
                  "except",
                  "window",
                  "insert",
                  "ctas")
              .map("everyday/"::concat)
              .toList(),
          // An older, smaller form of everyday, kept for the scripts that name it.
          "lone",
          List.of("lone/join", "lone/aggregate"),
          "skew",
          Stream.of(
                  "inner",
                  "left",
                  "right",
                  "full",
                  "semi",
                  "anti",
                  "text",
                  "composite",
                  "power_law",
                  "both_sides",
                  "after_join",
                  "group",
                  "distinct",
                  "distincts",
                  "habits",
                  "rank",
                  "multiway",
                  "even")
              .map(SKEW::concat)
              .toList(),
          "growth",
          List.of("triangle", "large_triangle"),
          "tpch",
          IntStream.rangeClosed(1, 22).mapToObj(number -> TPCH + "q" + number).toList(),
          "tpcds",
          IntStream.rangeClosed(1, 99)
              .boxed()
              .flatMap(
                  n ->
                      IN_TWO_PARTS.contains(n)
                          ? Stream.of(n + "a", n + "b")
                          : Stream.of(n.toString()))
              .map(number -> TPCDS + "q" + number)
              .toList());

  private Suites() {}

  /** The scripts of a suite, or the one script of that name, or none. */
  public static List<Script> find(String name) throws IOException {
    List<Script> scripts = new ArrayList<>();
    for (String query : SUITES.getOrDefault(name, List.of(name))) {
      if (isBuiltIn(query)) {
        scripts.add(Script.parse(query, text(query)));
      }
    }
    return scripts;
  }

  /** Whether a query has this name. */
  public static boolean isBuiltIn(String name) {
    return SUITES.values().stream().anyMatch(suite -> suite.contains(name));
  }

  /** The suite that a query is in; the later by name if there are two. */
  static Optional<String> suiteOf(String query) {
    return names().stream().filter(name -> SUITES.get(name).contains(query)).max(String::compareTo);
  }

  /** Whether a script is of the suite that shows how evenly reducers are loaded. */
  public static boolean showsSkew(Script script) {
    return script.name().startsWith(SKEW) && isBuiltIn(script.name());
  }

  /** TPC-DS if one of {@code scripts} is from that suite, and otherwise TPC-H. */
  public static GeneratedDatabase database(
      List<Script> scripts, BigDecimal scale, Consumer<String> progress) {
    List<String> names = scripts.stream().map(Script::name).filter(Suites::isBuiltIn).toList();
    if (names.stream().noneMatch(name -> name.startsWith(TPCDS))) {
      return new TpchDatabase(scale, progress);
    }
    for (String name : names) {
      if (!name.startsWith(TPCDS)) {
        throw new ScriptException(name, "reads TPC-H, so it cannot run with TPC-DS queries");
      }
    }
    return new TpcdsDatabase(scale, progress);
  }

  /** The names of the suites. */
  public static List<String> names() {
    return SUITES.keySet().stream().sorted().toList();
  }

  private static String text(String query) throws IOException {
    if (query.startsWith(TPCH)) {
      return inHiveQl(read(TpchTable.class.getResource(query.replace(TPCH, "queries/") + ".sql")));
    }
    if (query.startsWith(SKEW)) {
      return read(Suites.class.getResource(SKEW + "tables.sql"))
          + read(Suites.class.getResource(query + ".sql"));
    }
    // The build copies the TPC-DS texts from Spark, which calls one column by an older name.
    return read(Suites.class.getResource(query + ".sql"))
        .replaceAll("c_last_review_date\\b", "c_last_review_date_sk");
  }

  /** The generator's texts are in Trino's dialect: typed literals, and names after a subquery. */
  private static String inHiveQl(String trino) {
    return trino
        .replaceAll("decimal '([\\d.]+)'", "$1")
        .replace("count(o_orderkey)", "count(o_orderkey) AS c_count")
        .replace("c_orders (c_custkey, c_count)", "c_orders");
  }

  private static String read(URL resource) throws IOException {
    return IOUtils.toString(resource, StandardCharsets.UTF_8);
  }
}
