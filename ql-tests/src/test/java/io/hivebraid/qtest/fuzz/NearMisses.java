package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Chains with one link that looks correlated and is not. Fusing across it gives wrong rows. */
final class NearMisses {
  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;
  private final Key key;
  private final Chains chains;

  NearMisses(Scope scope, Key key) {
    this.scope = scope;
    this.key = key;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
    chains = new Chains(scope, key);
  }

  DerivedTable draw() {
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
    DerivedTable before = chains.extend(chains.scan(), dice.between(1, 2));
    return switch (miss) {
      case MISS_PADDED_SIDE ->
          after(new RandomJoins(scope).keyedOnPaddedSide(before, chains.side()));
      case MISS_OTHER_COLUMN -> onValue(before, dice.between(0, before.values().size() - 1));
      case MISS_PART_OF_KEY -> onValue(new RandomAggregates(scope).groupBy(before, 1), 0);
      case MISS_COARSER_KEY -> onCoarserKey(before);
      case MISS_ROLLUP -> after(new RandomAggregates(scope).rollup(before));
      case MISS_INNER_LIMIT -> after(firstRows(before));
      case MISS_SORTED_LIST -> chains.extend(sortedList(before), dice.between(0, 1));
      case MISS_TRANSFORM -> transform(before);
      default -> after(new RandomAggregates(scope).groupBy(before));
    };
  }

  private DerivedTable after(DerivedTable link) {
    return chains.extend(chains.unaryStep(link), dice.oneOf(0, 0, 1));
  }

  private DerivedTable onValue(DerivedTable input, int position) {
    DerivedTable in = scope.alias(input);
    List<TypedValue> values = new ArrayList<>(in.values());
    TypedValue newKey = expressions.scalar(values.set(position, in.key()));
    return continueOn(in, newKey, values, Key.plain(newKey.kind()));
  }

  private DerivedTable onCoarserKey(DerivedTable input) {
    DerivedTable in = scope.alias(input);
    TypedValue coarser =
        switch (in.key().kind()) {
          case INTEGER, DECIMAL, WIDE_DECIMAL ->
              new TypedValue("CAST(pmod($, 3) AS INT)", Kind.INTEGER);
          case STRING, CHAR, VARCHAR -> new TypedValue("lower(substr($, 1, 1))", Kind.STRING);
          case DATE -> new TypedValue("month($)", Kind.INTEGER);
          case TIMESTAMP -> new TypedValue("to_date($)", Kind.DATE);
          case BINARY -> new TypedValue("length($)", Kind.INTEGER);
          default -> new TypedValue("($ IS NULL)", Kind.BOOLEAN);
        };
    TypedValue newKey = in.key().apply(coarser.sql(), coarser.kind());
    return continueOn(in, newKey, in.values(), key.then(coarser, 20));
  }

  private DerivedTable continueOn(
      DerivedTable in, TypedValue newKey, List<TypedValue> values, Key recipe) {
    DerivedTable.Size size = new DerivedTable.Size(in.size().rows(), in.size().rows());
    DerivedTable rekeyed = scope.select(newKey, values, "FROM " + in.sql(), size);
    return new Chains(scope, recipe).extend(rekeyed, dice.oneOf(1, 1, 2));
  }

  /** A list whose order comes from a SORT BY in a subquery. */
  private DerivedTable sortedList(DerivedTable input) {
    DerivedTable flat = keyAndText(input, false);
    String sql =
        "%1$s\nDISTRIBUTE BY %2$s SORT BY %2$s, %3$s%4$s"
            .formatted(flat.sql(), flat.key(), flat.values().get(0), dice.oneOf("", " DESC"));
    DerivedTable in = scope.alias(new DerivedTable(sql, flat.key(), flat.values(), flat.size()));
    TypedValue list = in.values().get(0).apply("md5(concat_ws(',', collect_list($)))", Kind.STRING);
    String tail = "FROM " + in.sql() + "\nGROUP BY " + in.key();
    return scope.select(in.key(), List.of(list), tail, in.size());
  }

  /** A script that returns the key in the place of the value, and the value in that of the key. */
  private DerivedTable transform(DerivedTable input) {
    DerivedTable in = scope.alias(keyAndText(input, true));
    TypedValue newKey = new TypedValue(scope.fresh("k"), Kind.STRING);
    TypedValue value = new TypedValue(scope.fresh("v"), Kind.STRING);
    String sql =
        "SELECT TRANSFORM(%s) USING 'cat' AS (%s, %s)\nFROM %s"
            .formatted(TypedValue.list(in.columns()), value, newKey, in.sql());
    DerivedTable.Size size = new DerivedTable.Size(in.size().rows(), in.size().rows());
    return new RandomAggregates(scope).groupBy(new DerivedTable(sql, newKey, List.of(value), size));
  }

  private DerivedTable keyAndText(DerivedTable input, boolean scalarKey) {
    DerivedTable in = scope.alias(input);
    TypedValue text =
        expressions.scalar(dice.pick(in.values())).apply("CAST($ AS STRING)", Kind.STRING);
    TypedValue kept = scalarKey ? expressions.scalar(in.key()) : in.key();
    return scope.select(kept, List.of(text), "FROM " + in.sql(), in.size());
  }

  private DerivedTable firstRows(DerivedTable input) {
    DerivedTable in = scope.alias(input);
    List<TypedValue> values = in.values().stream().map(expressions::scalar).toList();
    DerivedTable flat = scope.select(in.key(), values, "FROM " + in.sql(), in.size());
    String sql =
        flat.sql() + "\n" + expressions.orderBy(flat.columns()) + " LIMIT " + dice.between(3, 20);
    return new DerivedTable(sql, flat.key(), flat.values(), flat.size());
  }
}
