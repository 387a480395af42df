package io.hivebraid.qtest.fuzz;

import java.util.Optional;

/**
 * How every scan of a chain computes the key that the chain's steps share.
 *
 * @param source the family of the table column
 * @param formula an expression with {@code $} in the place of that column
 * @param merged about how many values of the column give one value of the key
 */
record Key(Kind source, TypedValue formula, int merged) {
  static Key plain(Kind kind) {
    return new Key(kind, new TypedValue("$", kind), 1);
  }

  static Key computed(Kind kind, Dice dice) {
    Optional<TypedValue> derived = RandomExpressions.derived(kind, dice);
    if (derived.isPresent() && dice.percent(60)) {
      return new Key(kind, derived.get(), 2);
    }
    TypedValue formula =
        switch (kind) {
          case INTEGER ->
              dice.percent(30)
                  ? new TypedValue("concat('#', $)", Kind.STRING)
                  : new TypedValue("(CAST($ AS BIGINT) + 1)", kind);
          case DECIMAL, WIDE_DECIMAL -> new TypedValue("(- $)", kind);
          case DATE -> new TypedValue("date_add($, 1)", kind);
          case BOOLEAN -> new TypedValue("(NOT $)", kind);
          case BINARY -> new TypedValue("hex($)", Kind.STRING);
          default -> new TypedValue("concat('x', CAST($ AS STRING))", Kind.STRING);
        };
    return new Key(kind, formula, 1);
  }

  /** This key with a further expression applied to it. */
  Key then(TypedValue outer, int alsoMerged) {
    return new Key(source, formula.apply(outer.sql(), outer.kind()), merged * alsoMerged);
  }
}
