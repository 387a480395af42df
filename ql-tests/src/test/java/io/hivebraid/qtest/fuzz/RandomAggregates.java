package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** GROUP BY and DISTINCT steps, with aggregates that do not depend on the order of their input. */
final class RandomAggregates {
  /** About how many groups a further grouping column makes of one. */
  private static final int GROUPS_PER_COLUMN = 10;

  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;

  RandomAggregates(Scope scope) {
    this.scope = scope;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
  }

  DerivedTable groupBy(DerivedTable input) {
    return groupBy(input, dice.oneOf(0, 0, 0, 1, 1, 2));
  }

  /** Groups on the key and on up to {@code extra} other columns, which lead the result's values. */
  DerivedTable groupBy(DerivedTable input, int extra) {
    scope.note(Shape.GROUP_BY);
    DerivedTable in = scope.alias(input);
    List<TypedValue> others = dice.atMost(extra, in.values(Kind::isKey));
    List<TypedValue> calls = calls(in, true);
    String tail = "FROM " + in.sql() + expressions.where(15, in.columns());
    tail += "\nGROUP BY " + TypedValue.list(withKey(in, others));
    if (dice.percent(20)) {
      scope.note(Shape.HAVING);
      tail += "\nHAVING " + dice.oneOf("count(*) <> 2", expressions.condition(calls));
    }
    List<TypedValue> values = new ArrayList<>(others);
    calls.forEach(call -> values.add(expressions.sometimesUneven(call)));
    return scope.select(in.key(), values, tail, grouped(in, others.size()));
  }

  DerivedTable distinct(DerivedTable input) {
    scope.note(Shape.DISTINCT);
    DerivedTable in = scope.alias(input);
    List<TypedValue> others =
        dice.atMost(dice.between(1, 2), in.values()).stream()
            .map(c -> c.kind().isKey() ? c : expressions.scalar(c))
            .toList();
    return scope.select(
        "SELECT DISTINCT", in.key(), others, "FROM " + in.sql(), grouped(in, others.size()));
  }

  /** Several counts of distinct values for each key. */
  DerivedTable distinctCounts(DerivedTable input) {
    scope.note(Shape.COUNT_DISTINCT);
    DerivedTable in = scope.alias(input);
    List<TypedValue> values = new ArrayList<>();
    for (TypedValue column : dice.atMost(3, in.values())) {
      values.add(expressions.scalar(column).apply("count(DISTINCT $)", Kind.INTEGER));
    }
    values.addAll(dice.atMost(dice.between(0, 1), calls(in, false)));
    String tail = "FROM " + in.sql() + "\nGROUP BY " + in.key();
    return scope.select(in.key(), values, tail, grouped(in, 0));
  }

  /** Grouping sets, of which some blank the key. */
  DerivedTable rollup(DerivedTable input) {
    scope.note(Shape.GROUPING_SETS);
    DerivedTable in = scope.alias(input);
    TypedValue other = expressions.scalar(dice.pick(in.values()));
    String sets =
        dice.oneOf(
                "ROLLUP (%1$s, %2$s)",
                "ROLLUP (%2$s, %1$s)",
                "CUBE (%1$s, %2$s)",
                "%1$s, %2$s GROUPING SETS ((%1$s), (%2$s))")
            .formatted(in.key(), other);
    List<TypedValue> values = new ArrayList<>(List.of(other));
    values.addAll(calls(in, false));
    if (in.values().contains(other) && dice.percent(60)) {
      values.add(dice.oneOf(in.key(), other).apply("grouping($)", Kind.INTEGER));
    }
    String tail = "FROM " + in.sql() + "\nGROUP BY " + sets;
    return scope.select(in.key(), values, tail, grouped(in, 1).times(3));
  }

  /** One to three different aggregate calls. */
  List<TypedValue> calls(DerivedTable in, boolean allowDistinct) {
    List<TypedValue> calls = new ArrayList<>();
    // Hive refuses some DISTINCT aggregates in its two-stage plan for skewed data.
    if (allowDistinct && !scope.has(Shape.MISS_SKEW_STAGES) && dice.percent(22)) {
      scope.note(Shape.COUNT_DISTINCT);
      for (TypedValue column : dice.atMost(dice.oneOf(1, 1, 2), in.values())) {
        calls.add(expressions.scalar(column).apply("count(DISTINCT $)", Kind.INTEGER));
      }
    }
    do {
      calls.add(call(dice.pick(in.values())));
    } while (calls.size() < 3 && dice.percent(50));
    return calls.stream().distinct().toList();
  }

  private TypedValue call(TypedValue argument) {
    TypedValue column = expressions.scalar(expressions.sometimesUneven(argument));
    Kind kind = column.kind();
    if (kind.isNumeric() && dice.percent(65)) {
      return dice.percent(65) ? column.apply("sum($)", kind) : statistic(column);
    }
    if (dice.percent(8)) {
      scope.note(Shape.USER_AGGREGATE);
      return column.apply(Checksum.NAME + "($)", Kind.INTEGER);
    }
    if (dice.percent(8)) {
      scope.note(Shape.COLLECT_SET);
      return column.apply(
          "concat_ws(',', sort_array(collect_set(CAST($ AS STRING))))", Kind.STRING);
    }
    return switch (dice.between(0, 9)) {
      case 0, 1 -> new TypedValue("count(*)", Kind.INTEGER);
      case 2, 3 -> column.apply("count($)", Kind.INTEGER);
      case 4 -> column.apply("size(collect_set($))", Kind.INTEGER);
      case 5 -> column.apply("sum(if($ IS NULL, 1, 2))", Kind.INTEGER);
      default -> column.apply(dice.oneOf("min($)", "max($)"), kind);
    };
  }

  /** Inexact results become whole numbers, so that a later sum of them is exact again. */
  private TypedValue statistic(TypedValue column) {
    if (column.kind() == Kind.DECIMAL || column.kind() == Kind.WIDE_DECIMAL) {
      return column.apply("avg($)", column.kind());
    }
    return column.apply(
        dice.oneOf(
            // The remainder keeps the sum within the digits of a double.
            "floor(avg($ % 100000) * 16)",
            "floor(avg($ % 100000) * 16)",
            // The odd offset keeps the variance's rounding error away from the step of floor.
            "floor(var_pop(pmod($, 10)) * 100 + pi())",
            "floor(percentile(CAST(pmod($, 100) AS BIGINT), 0.5) * 2)"),
        Kind.INTEGER);
  }

  private List<TypedValue> withKey(DerivedTable in, List<TypedValue> others) {
    List<TypedValue> keys = new ArrayList<>(others);
    keys.add(dice.between(0, others.size()), in.key());
    if (!others.isEmpty()) {
      scope.note(Shape.OVERLAPPING_KEY);
    }
    return keys;
  }

  private static DerivedTable.Size grouped(DerivedTable in, int otherKeys) {
    long fanout = Math.min(in.size().fanout(), (long) Math.pow(GROUPS_PER_COLUMN, otherKeys));
    return new DerivedTable.Size(Math.min(in.size().rows(), 60 * fanout), fanout);
  }
}
