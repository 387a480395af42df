package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Chains with one link that looks correlated and is not. Fusing across it gives wrong rows. */
final class NearMisses {
  private final Scope scope;
  private final Dice dice;
  private final Expressions expressions;
  private final Key key;
  private final Chains chains;

  NearMisses(Scope scope, Key key) {
    this.scope = scope;
    this.key = key;
    dice = scope.dice();
    expressions = new Expressions(dice);
    chains = new Chains(scope, key);
  }

  Relation draw() {
    Shape miss =
        dice.oneOf(
            Shape.MISS_PADDED_SIDE,
            Shape.MISS_PADDED_SIDE,
            Shape.MISS_PADDED_SIDE,
            Shape.MISS_OTHER_COLUMN,
            Shape.MISS_OTHER_COLUMN,
            Shape.MISS_COARSER_KEY,
            Shape.MISS_COARSER_KEY,
            Shape.MISS_PART_OF_KEY,
            Shape.MISS_ROLLUP,
            Shape.MISS_ROLLUP,
            Shape.MISS_INNER_LIMIT,
            Shape.MISS_SORTED_LIST,
            Shape.MISS_TRANSFORM,
            Shape.MISS_SKEW_STAGES);
    scope.note(miss);
    // Steps before and after the link may still fuse among themselves.
    Relation before = chains.extend(chains.scan(), dice.between(1, 2));
    return switch (miss) {
      case MISS_PADDED_SIDE -> after(new Joins(scope).keyedOnPaddedSide(before, chains.side()));
      case MISS_OTHER_COLUMN -> onValue(before, dice.between(0, before.values().size() - 1));
      case MISS_PART_OF_KEY -> onValue(new Aggregates(scope).groupBy(before, 1), 0);
      case MISS_COARSER_KEY -> onCoarserKey(before);
      case MISS_ROLLUP -> after(new Aggregates(scope).rollup(before));
      case MISS_INNER_LIMIT -> after(firstRows(before));
      case MISS_SORTED_LIST -> chains.extend(sortedList(before), dice.between(0, 1));
      case MISS_TRANSFORM -> transform(before);
      default -> after(new Aggregates(scope).groupBy(before));
    };
  }

  private Relation after(Relation link) {
    return chains.extend(chains.unaryStep(link), dice.oneOf(0, 0, 1));
  }

  private Relation onValue(Relation input, int position) {
    Relation in = scope.alias(input);
    List<Column> values = new ArrayList<>(in.values());
    Column newKey = expressions.scalar(values.set(position, in.key()));
    return continueOn(in, newKey, values, Key.plain(newKey.kind()));
  }

  private Relation onCoarserKey(Relation input) {
    Relation in = scope.alias(input);
    Column coarser =
        switch (in.key().kind()) {
          case INTEGER, DECIMAL, WIDE_DECIMAL ->
              new Column("CAST(pmod($, 3) AS INT)", Kind.INTEGER);
          case STRING, CHAR, VARCHAR -> new Column("lower(substr($, 1, 1))", Kind.STRING);
          case DATE -> new Column("month($)", Kind.INTEGER);
          case TIMESTAMP -> new Column("to_date($)", Kind.DATE);
          case BINARY -> new Column("length($)", Kind.INTEGER);
          default -> new Column("($ IS NULL)", Kind.BOOLEAN);
        };
    Column newKey = in.key().apply(coarser.sql(), coarser.kind());
    return continueOn(in, newKey, in.values(), key.then(coarser, 20));
  }

  private Relation continueOn(Relation in, Column newKey, List<Column> values, Key recipe) {
    Relation.Size size = new Relation.Size(in.size().rows(), in.size().rows());
    Relation rekeyed = scope.select(newKey, values, "FROM " + in.sql(), size);
    return new Chains(scope, recipe).extend(rekeyed, dice.oneOf(1, 1, 2));
  }

  /** A list whose order comes from a SORT BY in a subquery. */
  private Relation sortedList(Relation input) {
    Relation flat = keyAndText(input, false);
    String sql =
        "%1$s\nDISTRIBUTE BY %2$s SORT BY %2$s, %3$s%4$s"
            .formatted(flat.sql(), flat.key(), flat.values().get(0), dice.oneOf("", " DESC"));
    Relation in = scope.alias(new Relation(sql, flat.key(), flat.values(), flat.size()));
    Column list = in.values().get(0).apply("md5(concat_ws(',', collect_list($)))", Kind.STRING);
    String tail = "FROM " + in.sql() + "\nGROUP BY " + in.key();
    return scope.select(in.key(), List.of(list), tail, in.size());
  }

  /** A script that returns the key in the place of the value, and the value in that of the key. */
  private Relation transform(Relation input) {
    Relation in = scope.alias(keyAndText(input, true));
    Column newKey = new Column(scope.fresh("k"), Kind.STRING);
    Column value = new Column(scope.fresh("v"), Kind.STRING);
    String sql =
        "SELECT TRANSFORM(%s) USING 'cat' AS (%s, %s)\nFROM %s"
            .formatted(Column.list(in.columns()), value, newKey, in.sql());
    Relation.Size size = new Relation.Size(in.size().rows(), in.size().rows());
    return new Aggregates(scope).groupBy(new Relation(sql, newKey, List.of(value), size));
  }

  private Relation keyAndText(Relation input, boolean scalarKey) {
    Relation in = scope.alias(input);
    Column text =
        expressions.scalar(dice.pick(in.values())).apply("CAST($ AS STRING)", Kind.STRING);
    Column kept = scalarKey ? expressions.scalar(in.key()) : in.key();
    return scope.select(kept, List.of(text), "FROM " + in.sql(), in.size());
  }

  private Relation firstRows(Relation input) {
    Relation in = scope.alias(input);
    List<Column> values = in.values().stream().map(expressions::scalar).toList();
    Relation flat = scope.select(in.key(), values, "FROM " + in.sql(), in.size());
    String sql =
        flat.sql() + "\n" + expressions.orderBy(flat.columns()) + " LIMIT " + dice.between(3, 20);
    return new Relation(sql, flat.key(), flat.values(), flat.size());
  }
}
