package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Random scalar expressions, conditions and sort orders. Conditions keep most rows. */
record RandomExpressions(Dice dice) {
  /** The column itself, or now and then something computed from it. */
  TypedValue value(TypedValue column) {
    if (dice.percent(80)) {
      return sometimesUneven(column);
    }
    Kind kind = column.kind();
    if (dice.percent(12)) {
      return column.apply(
          dice.oneOf(
              "array($, $)",
              "map('a', array($))",
              "array(named_struct('x', $, 'y', array(1)))",
              "array(create_union(1, 0, $))"),
          Kind.WRAPPED);
    }
    Optional<TypedValue> derived = derived(kind, dice);
    if (derived.isPresent() && dice.percent(30)) {
      return column.apply(derived.get().sql(), Kind.DERIVED);
    }
    return switch (kind) {
      case INTEGER ->
          column.apply(
              dice.oneOf("(pmod($, 100) * 3)", "coalesce($, 0)", "(CAST($ AS BIGINT) * 3)"), kind);
      case DECIMAL, WIDE_DECIMAL ->
          column.apply(
              dice.oneOf("($ + 1)", "abs($)", "($ * 0.5)", "($ - 2.25)", "($ * (1 - $))"), kind);
      case DOUBLE -> column.apply(dice.oneOf("($ + 1)", "abs($)"), kind);
      case STRING, CHAR, VARCHAR ->
          column.apply(
              dice.oneOf("upper($)", "concat($, '.')", "concat_ws('-', $, $)", "nvl($, 'none')"),
              Kind.STRING);
      case DATE, TIMESTAMP -> column.apply("year($)", Kind.INTEGER);
      case BOOLEAN -> column.apply("CASE WHEN $ THEN 1 ELSE 2 END", Kind.INTEGER);
      default -> scalar(column);
    };
  }

  /** The column, or now and then an expression on it that may depend on Hive's mode. */
  TypedValue sometimesUneven(TypedValue column) {
    boolean inexact = column.kind() == Kind.INEXACT || column.kind() == Kind.UNORDERED;
    return dice.percent(inexact ? 40 : 10) ? uneven(column) : column;
  }

  /**
   * An expression that Hive may evaluate differently in rows and on vectors. A result that vectors
   * leave too large for its type is widened, or its value would depend on where it is stored.
   */
  private TypedValue uneven(TypedValue column) {
    TypedValue toInt = new TypedValue("CAST(CAST($ AS INT) AS BIGINT)", Kind.INTEGER);
    TypedValue toText = new TypedValue("CAST($ AS STRING)", Kind.STRING);
    TypedValue formula =
        switch (column.kind()) {
          case INTEGER ->
              dice.oneOf(
                  toInt,
                  new TypedValue("CAST($ + $ AS BIGINT)", Kind.INTEGER),
                  new TypedValue("CAST(7 / $ AS STRING)", Kind.STRING),
                  new TypedValue("CAST($ * 0.5 AS STRING)", Kind.STRING),
                  new TypedValue("CASE WHEN $ > 2 THEN $ WHEN $ < 0 THEN 0 END", Kind.INTEGER));
          case DECIMAL, WIDE_DECIMAL ->
              dice.oneOf(
                  toInt,
                  new TypedValue("CAST($ AS DECIMAL(4,1))", Kind.DECIMAL),
                  new TypedValue("CAST($ AS DOUBLE)", Kind.INEXACT),
                  new TypedValue("CAST(10 / $ AS STRING)", Kind.STRING),
                  new TypedValue("CASE WHEN $ > 1 THEN $ ELSE 1.5 END", column.kind()));
          case DOUBLE, INEXACT, UNORDERED ->
              dice.oneOf(
                  toInt,
                  toText,
                  new TypedValue("CAST(CAST($ * $ AS DOUBLE) AS STRING)", Kind.STRING),
                  new TypedValue("CAST($ / 3 AS STRING)", Kind.STRING),
                  new TypedValue(
                      "CASE WHEN $ > 1 THEN 1 WHEN $ <= 1 THEN 2 ELSE 3 END", Kind.INTEGER));
          case STRING, CHAR, VARCHAR ->
              dice.oneOf(
                  toInt,
                  new TypedValue("CAST($ AS BOOLEAN)", Kind.BOOLEAN),
                  new TypedValue("CAST($ AS DOUBLE)", Kind.UNORDERED),
                  new TypedValue("substr($, 2)", Kind.STRING),
                  new TypedValue("year($)", Kind.INTEGER));
          case DATE, TIMESTAMP ->
              dice.oneOf(
                  toText,
                  new TypedValue("weekofyear($)", Kind.INTEGER),
                  new TypedValue("datediff($, DATE '2000-01-01')", Kind.INTEGER));
          default -> new TypedValue("$", column.kind());
        };
    return column.apply(formula.sql(), formula.kind());
  }

  /** A formula on {@code $} for a type that the tables do not hold, if the family has one. */
  static Optional<TypedValue> derived(Kind kind, Dice dice) {
    String formula =
        switch (kind) {
          case INTEGER -> "interval_year_month(concat('1-', pmod($, 12)))";
          case DATE -> "($ - DATE '2000-01-01')";
          case TIMESTAMP ->
              dice.oneOf(
                  "CAST($ AS TIMESTAMP WITH LOCAL TIME ZONE)",
                  "($ - TIMESTAMP '2000-01-01 00:00:00.5')");
          default -> null;
        };
    return Optional.ofNullable(formula).map(sql -> new TypedValue(sql, Kind.DERIVED));
  }

  /** The column if Hive can sort on it, or else a part of it on which Hive can. */
  TypedValue scalar(TypedValue column) {
    return switch (column.kind()) {
      case BINARY -> column.apply("hex($)", Kind.STRING);
      case ARRAY -> column.apply("$[0]", Kind.STRING);
      case MAP -> column.apply("$['a']", Kind.STRING);
      case DERIVED -> column.apply("CAST($ AS STRING)", Kind.STRING);
      case UNORDERED -> uneven(column);
      case WRAPPED -> column.apply("size($)", Kind.INTEGER);
      case STRUCT -> column.apply("$.n", Kind.INTEGER);
      default -> column;
    };
  }

  /** Some of the columns, few enough to keep queries readable. */
  List<TypedValue> carry(List<TypedValue> columns) {
    return dice.atMost(dice.between(2, 4), columns).stream().map(this::value).toList();
  }

  String literal(Kind kind) {
    return kind.parse("'" + dice.pick(kind.samples()) + "'", kind.types().get(0));
  }

  /** A WHERE clause with the given chance, or else nothing. */
  String where(int chance, List<TypedValue> columns) {
    return dice.percent(chance) ? "\nWHERE " + condition(columns) : "";
  }

  String condition(List<TypedValue> columns) {
    TypedValue column = scalar(sometimesUneven(dice.pick(columns)));
    Kind kind = column.kind();
    if (dice.percent(8)) {
      // Hive replaces the column with the constant in later steps, keys included.
      return column + " = " + literal(kind);
    }
    return switch (dice.between(0, 6)) {
      case 6 -> "%s IN (%s, %s, %s)".formatted(column, literal(kind), literal(kind), literal(kind));
      case 0 -> column + " IS NOT NULL";
      case 1 -> column + " <> " + literal(kind);
      case 2 -> "(%1$s IS NULL OR %1$s <> %2$s)".formatted(column, literal(kind));
      case 3 -> "NOT (%s <=> %s)".formatted(column, literal(kind));
      default ->
          "(%s %s %s OR %s)"
              .formatted(column, dice.oneOf("<=", ">", "="), literal(kind), condition(columns));
    };
  }

  /** A join condition that is not an equality of keys. */
  String residual(List<TypedValue> left, List<TypedValue> right) {
    List<String> comparisons =
        dice.percent(25) ? ranges(left, right) : pairs(left, right, dice.oneOf("<=", "<>", ">="));
    return switch (dice.between(0, 4)) {
      case 0 -> condition(left);
      case 1 -> condition(right);
      default ->
          comparisons.isEmpty() || dice.percent(30)
              ? "(" + condition(left) + " OR " + condition(right) + ")"
              : dice.pick(comparisons);
    };
  }

  /** Every left column between two right ones of its family, which may be the same. */
  private List<String> ranges(List<TypedValue> left, List<TypedValue> right) {
    String operator = dice.percent(20) ? "NOT BETWEEN" : "BETWEEN";
    List<String> ranges = new ArrayList<>();
    for (TypedValue high : right) {
      List<TypedValue> lows = right.stream().filter(low -> low.kind() == high.kind()).toList();
      pairs(left, lows, operator).forEach(start -> ranges.add("(" + start + " AND " + high + ")"));
    }
    return ranges;
  }

  /** Every comparison of a left and a right column of one family. */
  List<String> pairs(List<TypedValue> left, List<TypedValue> right, String operator) {
    List<String> pairs = new ArrayList<>();
    for (TypedValue one : left) {
      for (TypedValue other : right) {
        if (one.kind() == other.kind() && one.kind().isKey() && one.kind().isOrdered()) {
          pairs.add(one + " " + operator + " " + other);
        }
      }
    }
    return pairs;
  }

  /** Sorts on all the columns, so that rows tie only when they agree on all of them. */
  String orderBy(List<TypedValue> columns) {
    List<String> items = new ArrayList<>();
    for (TypedValue column : dice.shuffled(columns)) {
      items.add(
          column + dice.oneOf("", "", " DESC") + dice.oneOf("", "", " NULLS FIRST", " NULLS LAST"));
    }
    return "ORDER BY " + String.join(", ", items);
  }
}
