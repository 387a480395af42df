package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Joins on the common key: one FROM clause with two or more inputs. */
final class RandomJoins {
  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;

  RandomJoins(Scope scope) {
    this.scope = scope;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
  }

  /** Joins the inputs in order. The result's key comes from a side that is never padded. */
  DerivedTable join(DerivedTable first, List<DerivedTable> others) {
    if (others.size() > 1) {
      scope.note(Shape.N_WAY_JOIN);
    }
    DerivedTable joined = scope.alias(first);
    for (DerivedTable other : others) {
      Shape type =
          dice.percent(40)
              ? Shape.INNER_JOIN
              : dice.oneOf(
                  Shape.LEFT_JOIN,
                  Shape.LEFT_JOIN,
                  Shape.LEFT_JOIN,
                  Shape.RIGHT_JOIN,
                  Shape.RIGHT_JOIN,
                  Shape.FULL_JOIN,
                  Shape.FULL_JOIN,
                  Shape.SEMI_JOIN,
                  Shape.SEMI_JOIN,
                  Shape.ANTI_JOIN);
      joined = attach(joined, other, type, false);
    }
    return project(joined, 20);
  }

  /** An outer join whose result is keyed on the padded side, so that NULL keys lie in any cell. */
  DerivedTable keyedOnPaddedSide(DerivedTable left, DerivedTable right) {
    Shape type = dice.oneOf(Shape.LEFT_JOIN, Shape.RIGHT_JOIN, Shape.FULL_JOIN);
    return project(attach(scope.alias(left), right, type, true), 0);
  }

  private DerivedTable project(DerivedTable joined, int filterChance) {
    String tail = "FROM " + joined.sql() + expressions.where(filterChance, joined.values());
    return scope.select(joined.key(), expressions.carry(joined.values()), tail, joined.size());
  }

  private DerivedTable attach(DerivedTable left, DerivedTable input, Shape drawn, boolean padded) {
    // Only Hive's merge join does a full join on arrays, and it misses keys of different lengths.
    Shape type =
        drawn == Shape.FULL_JOIN && left.key().kind() == Kind.ARRAY ? Shape.LEFT_JOIN : drawn;
    scope.note(type);
    boolean filtersOnly = type == Shape.SEMI_JOIN;
    // Hive walks all pairs of a key even for a semi join, when there is a residual.
    boolean tooLarge = left.size().rows() * input.size().fanout() > Scope.MOST_ROWS;
    DerivedTable right =
        scope.alias(tooLarge ? new RandomAggregates(scope).groupBy(input, 0) : input);
    if (type == Shape.ANTI_JOIN) {
      // Hive has no syntax for this join. Its planner makes one of NOT EXISTS.
      scope.note(Shape.SUBQUERY);
      String tail =
          "FROM %s WHERE NOT EXISTS (SELECT 1 FROM %s WHERE %s)"
              .formatted(left.sql(), right.sql(), on(left, right, type));
      return scope.alias(scope.select(left.key(), left.values(), tail, left.size()));
    }
    String keyword = (filtersOnly ? "LEFT " : "") + type.name().replace('_', ' ');
    String from =
        "%s %s %s ON %s".formatted(left.sql(), keyword, right.sql(), on(left, right, type));
    if (filtersOnly) {
      return new DerivedTable(from, left.key(), left.values(), left.size());
    }
    List<TypedValue> values = new ArrayList<>(left.values());
    values.addAll(right.values());
    TypedValue key = key(left.key(), right.key(), type, padded);
    if (dice.percent(25)) {
      values.add(key.equals(left.key()) ? right.key() : left.key());
    }
    DerivedTable.Size size =
        left.size().times(Math.max(1, right.size().fanout())).plus(right.size());
    return new DerivedTable(from, key, values, size);
  }

  private TypedValue key(TypedValue left, TypedValue right, Shape type, boolean padded) {
    return switch (type) {
      case LEFT_JOIN -> padded ? right : left;
      case RIGHT_JOIN -> padded ? left : right;
      case FULL_JOIN ->
          padded ? dice.oneOf(left, right) : left.apply("coalesce($, " + right + ")", left.kind());
      default -> dice.oneOf(left, right);
    };
  }

  private String on(DerivedTable left, DerivedTable right, Shape type) {
    boolean nullSafe = type != Shape.ANTI_JOIN && dice.percent(12);
    if (nullSafe) {
      scope.note(Shape.NULL_SAFE_KEY);
    }
    String equals = nullSafe ? "<=>" : "=";
    List<String> terms = new ArrayList<>(List.of(left.key() + " " + equals + " " + right.key()));
    List<String> secondKeys = expressions.pairs(left.values(), right.values(), equals);
    // An anti join on the key alone leaves few rows.
    if (!secondKeys.isEmpty() && dice.percent(type == Shape.ANTI_JOIN ? 80 : 20)) {
      scope.note(Shape.OVERLAPPING_KEY);
      terms.add(dice.between(0, 1), dice.pick(secondKeys));
    }
    if (dice.percent(25)) {
      scope.note(Shape.RESIDUAL);
      terms.add(expressions.residual(left.values(), right.values()));
    }
    return String.join(" AND ", terms);
  }
}
