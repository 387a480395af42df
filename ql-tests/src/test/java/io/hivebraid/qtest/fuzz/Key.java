package io.hivebraid.qtest.fuzz;

import java.util.Optional;

/**
 * How every scan of a chain computes the key that the chain's steps share.
 *
 * @param source the family of the table column
 * @param formula an expression with {@code $} in the place of that column
 * @param merged about how many values of the column give one value of the key
 */
record Key(Kind source, Column formula, int merged) {
  static Key plain(Kind kind) {
    return new Key(kind, new Column("$", kind), 1);
  }

  static Key computed(Kind kind, Dice dice) {
    Optional<Column> derived = Expressions.derived(kind, dice);
    if (derived.isPresent() && dice.percent(60)) {
      return new Key(kind, derived.get(), 2);
    }
    Column formula =
        switch (kind) {
          case INTEGER -> new Column("(CAST($ AS BIGINT) + 1)", kind);
          case DECIMAL, WIDE_DECIMAL -> new Column("(- $)", kind);
          case DATE -> new Column("date_add($, 1)", kind);
          case BOOLEAN -> new Column("(NOT $)", kind);
          case BINARY -> new Column("hex($)", Kind.STRING);
          default -> new Column("concat('x', CAST($ AS STRING))", Kind.STRING);
        };
    return new Key(kind, formula, 1);
  }

  /** This key with a further expression applied to it. */
  Key then(Column outer, int alsoMerged) {
    return new Key(source, formula.apply(outer.sql(), outer.kind()), merged * alsoMerged);
  }
}
