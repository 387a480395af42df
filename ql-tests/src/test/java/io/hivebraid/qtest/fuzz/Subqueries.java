package io.hivebraid.qtest.fuzz;

import java.util.List;

/** Steps that Hive's optimizer turns into joins and aggregates: subqueries and set operations. */
record Subqueries(Scope scope) {
  /** The rows of the input that meet a condition on another relation with the same key. */
  DerivedTable filter(DerivedTable input, DerivedTable other) {
    scope.note(Shape.SUBQUERY);
    Dice dice = scope.dice();
    RandomExpressions expressions = new RandomExpressions(dice);
    DerivedTable in = scope.alias(input);
    DerivedTable inner = scope.alias(other);
    String sameKey = "FROM %s WHERE %s = %s".formatted(inner.sql(), inner.key(), in.key());
    List<String> unequal = expressions.pairs(inner.values(), in.values(), "<>");
    boolean small = in.size().rows() * inner.size().fanout() <= Scope.MOST_ROWS;
    String also =
        small && !unequal.isEmpty() && dice.percent(60) ? " AND " + dice.pick(unequal) : "";
    String condition =
        switch (dice.between(0, 5)) {
          case 0 -> "%s IN (SELECT %s FROM %s)".formatted(in.key(), inner.key(), inner.sql());
          case 1 ->
              "%1$s NOT IN (SELECT %2$s FROM %3$s WHERE %2$s IS NOT NULL)"
                  .formatted(in.key(), inner.key(), inner.sql());
          case 2 -> "EXISTS (SELECT 1 " + sameKey + also + ")";
          case 3 -> "NOT EXISTS (SELECT 1 " + sameKey + also + ")";
          default -> "2 <> (SELECT count(*) " + sameKey + ")";
        };
    String tail = "FROM " + in.sql() + "\nWHERE " + condition;
    return scope.select(in.key(), expressions.carry(in.values()), tail, in.size());
  }

  /** A set operation on the key and one further column. */
  DerivedTable combine(DerivedTable first, DerivedTable second) {
    scope.note(Shape.SET_OPERATION);
    DerivedTable top = keyAndFlag(first);
    DerivedTable bottom = keyAndFlag(second);
    String operator =
        scope.dice().oneOf("UNION", "UNION", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL");
    String sql =
        "%s\n%s\nSELECT %s AS %s, %s AS %s FROM %s"
            .formatted(
                top.sql(),
                operator,
                bottom.key(),
                top.key(),
                bottom.values().get(0),
                top.values().get(0),
                scope.alias(bottom).sql());
    return new DerivedTable(sql, top.key(), top.values(), top.size().plus(bottom.size()));
  }

  private DerivedTable keyAndFlag(DerivedTable input) {
    DerivedTable in = scope.alias(input);
    TypedValue value = new RandomExpressions(scope.dice()).scalar(scope.dice().pick(in.values()));
    TypedValue flag = value.apply("pmod(length(CAST($ AS STRING)), 2)", Kind.INTEGER);
    return scope.select(in.key(), List.of(flag), "FROM " + in.sql(), in.size());
  }
}
