package io.hivebraid.cli.check;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Queries that let the server compare a large result. Rows fall into buckets by a digest of their
 * exact values, and each bucket sums its digests. Floating-point values may differ slightly, so
 * they are summed apart, with a weight from the digest that ties each to its row.
 */
final class Checksums {
  /** With more of them, the error in one value is less diluted by the others in its sum. */
  static final int BUCKETS = 32_768;

  private static final String BUCKET = "digest % " + BUCKETS;
  private static final String WEIGHT = "(1 + (digest DIV " + BUCKETS + ") % 1000 / 1e3)";

  private final String sql;
  private final List<String> types;

  Checksums(String sql, List<String> types) {
    this.sql = sql;
    this.types = types;
  }

  /** One row for each bucket, which starts with its number and its count of rows. */
  String summary() {
    List<String> sums = new ArrayList<>(List.of("count(*)", "sum(CAST(digest AS DECIMAL(38, 0)))"));
    for (int i = 0; i < types.size(); i++) {
      if (isFloating(i)) {
        String value = "if(%s, CAST(c%d AS DOUBLE), 0)".formatted(isSummable(i), i);
        // Terms may cancel, so their sum is measured against the sum of their sizes.
        String size = "sum(%s * greatest(abs(%s), 1))".formatted(WEIGHT, value);
        sums.add("CAST(sum(%s * %s) / %s AS %s)".formatted(WEIGHT, value, size, types.get(i)));
        sums.add("CAST(%s / count(*) AS %s)".formatted(size, types.get(i)));
      }
    }
    return digested()
        + "SELECT %s, %s FROM braid_digested GROUP BY %1$s"
            .formatted(BUCKET, String.join(", ", sums));
  }

  String rowsOf(long bucket) {
    return digested()
        + "SELECT %s FROM braid_digested WHERE %s = %d".formatted(columns(), BUCKET, bucket);
  }

  private String digested() {
    String texts =
        IntStream.range(0, types.size())
            .mapToObj(this::exactText)
            .map("coalesce(concat(length(%1$s), ':', %1$s), '-')"::formatted)
            .collect(Collectors.joining(", "));
    // Names of its own, since the query's may repeat.
    return """
        WITH braid_rows (%s) AS (%s),
        braid_digested AS (
          SELECT *, CAST(conv(substr(md5(concat(%s)), 1, 15), 16, 10) AS BIGINT) AS digest
          FROM braid_rows)
        """
        .formatted(columns(), sql, texts);
  }

  private String columns() {
    return IntStream.range(0, types.size())
        .mapToObj(i -> "c" + i)
        .collect(Collectors.joining(", "));
  }

  private String exactText(int column) {
    if (isFloating(column)) {
      return "if(%s, '', CAST(c%d AS STRING))".formatted(isSummable(column), column);
    }
    String text =
        switch (types.get(column).replaceAll("\\W.*", "")) {
          case "binary" -> "hex(%s)";
          case "array", "map", "struct", "uniontype" ->
              "if(%1$s IS NULL, NULL, CAST(murmur_hash(%1$s) AS STRING))";
          default -> "CAST(%s AS STRING)";
        };
    return text.formatted("c" + column);
  }

  /** Not NULL, NaN or infinite, and far from overflowing a sum. */
  private String isSummable(int column) {
    return "abs(c%d) < %s".formatted(column, types.get(column).equals("float") ? "1e37" : "1e290");
  }

  private boolean isFloating(int column) {
    return List.of("float", "double").contains(types.get(column));
  }
}
