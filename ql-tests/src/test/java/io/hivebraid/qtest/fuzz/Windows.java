package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Window steps whose results do not depend on how ties are ordered. */
final class Windows {
  /** Above this many rows to a key, frames that Hive evaluates in quadratic time are left out. */
  private static final int MOST_ROWS_FOR_FRAMES = 1_500;

  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;

  Windows(Scope scope) {
    this.scope = scope;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
  }

  DerivedTable window(DerivedTable input) {
    scope.note(Shape.WINDOW);
    DerivedTable in = scope.alias(input);
    List<TypedValue> values = new ArrayList<>(dice.atMost(3, in.values()));
    List<TypedValue> calls = new ArrayList<>();
    if (dice.percent(45)) {
      // Ordered by every column that survives, tied rows are alike and may take either position.
      // The calls share one window, since two could order the ties differently.
      values = new ArrayList<>(values.stream().map(this::sortable).toList());
      List<TypedValue> order = values.stream().map(this::sometimesNested).toList();
      String window = partitionBy(in, values) + " " + expressions.orderBy(order);
      for (int i = dice.between(1, 2); i > 0; i--) {
        calls.add(byPosition(expressions.scalar(dice.pick(values)), window));
      }
    } else {
      for (int i = dice.oneOf(1, 1, 2); i > 0; i--) {
        calls.add(byPeers(in));
      }
    }
    boolean ranks =
        calls.get(0).sql().matches("(row_number|rank|dense_rank).*") && dice.percent(40);
    values.addAll(ranks ? calls : calls.stream().map(expressions::sometimesUneven).toList());
    String tail = "FROM " + in.sql() + expressions.where(15, in.columns());
    DerivedTable windowed = scope.select(in.key(), values, tail, in.size());
    return ranks ? firstRanks(windowed, values.size() - calls.size()) : windowed;
  }

  /** The filter that Hive turns into a top-N for each key. */
  private DerivedTable firstRanks(DerivedTable ranked, int rankPosition) {
    DerivedTable in = scope.alias(ranked);
    String filter = "\nWHERE " + in.values().get(rankPosition) + " <= " + dice.between(1, 4);
    return scope.select(in.key(), in.values(), "FROM " + in.sql() + filter, in.size());
  }

  private TypedValue byPosition(TypedValue column, String window) {
    String frame =
        dice.oneOf(
            " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW",
            " ROWS BETWEEN 2 PRECEDING AND CURRENT ROW",
            " ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING",
            " ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING");
    return switch (dice.between(0, 6)) {
      case 0, 1 -> over(new TypedValue("row_number()", Kind.INTEGER), window);
      case 2 -> over(new TypedValue("ntile(3)", Kind.INTEGER), window);
      case 3 -> over(column.apply(dice.oneOf("lag($)", "lead($, 2)"), column.kind()), window);
      case 4 ->
          over(
              column.apply(dice.oneOf("first_value($)", "last_value($)"), column.kind()),
              window + frame);
      default -> over(aggregate(column), window + frame);
    };
  }

  /** A function that gives the same value to all the rows that tie. */
  private TypedValue byPeers(DerivedTable in) {
    String partition = partitionBy(in, in.values());
    TypedValue sorted = dice.pick(in.values());
    if (dice.percent(40)) {
      String order = expressions.orderBy(List.of(sometimesNested(sortable(sorted))));
      TypedValue rank = new TypedValue(dice.oneOf("rank()", "dense_rank()"), Kind.INTEGER);
      return over(rank, partition + " " + order);
    }
    TypedValue argument = expressions.scalar(expressions.sometimesUneven(dice.pick(in.values())));
    // Hive has no RANGE frame over a nested key.
    String order = expressions.orderBy(List.of(expressions.scalar(sorted)));
    boolean running = in.size().fanout() <= MOST_ROWS_FOR_FRAMES && dice.percent(40);
    return over(aggregate(argument), running ? partition + " " + order : partition);
  }

  private TypedValue sortable(TypedValue column) {
    if (column.kind() == Kind.ARRAY || column.kind() == Kind.STRUCT) {
      scope.note(Shape.NESTED_ORDER);
      return column;
    }
    return expressions.scalar(column);
  }

  /** Puts the column, and so its NULLs, inside a struct or an array. The same rows tie. */
  private TypedValue sometimesNested(TypedValue column) {
    if (dice.percent(85)) {
      return column;
    }
    scope.note(Shape.NESTED_ORDER);
    return column.apply(
        dice.oneOf("named_struct('x', $)", "array($)", "array(named_struct('x', 1, 'y', $))"),
        Kind.WRAPPED);
  }

  private TypedValue aggregate(TypedValue column) {
    if (column.kind().isNumeric() && dice.percent(60)) {
      return column.apply("sum($)", column.kind());
    }
    return dice.percent(40)
        ? column.apply("count($)", Kind.INTEGER)
        : column.apply(dice.oneOf("min($)", "max($)"), column.kind());
  }

  private String partitionBy(DerivedTable in, List<TypedValue> candidates) {
    List<TypedValue> keys = new ArrayList<>(List.of(in.key()));
    TypedValue other = dice.pick(candidates);
    if (other.kind().isKey() && dice.percent(30)) {
      scope.note(Shape.OVERLAPPING_KEY);
      keys.add(dice.between(0, 1), other);
    }
    return "PARTITION BY " + TypedValue.list(keys);
  }

  private static TypedValue over(TypedValue call, String window) {
    return call.apply("$ OVER (" + window + ")", call.kind());
  }
}
