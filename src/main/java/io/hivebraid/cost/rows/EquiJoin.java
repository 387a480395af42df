package io.hivebraid.cost.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The estimates for one join of two row sets on pairs of equal columns. */
final class EquiJoin {
  private final RowsEstimate left;
  private final RowsEstimate right;
  private final List<Pair> pairs = new ArrayList<>();

  /** Which pair decides each value; columns already equal to a key share its fate. */
  private final Map<Object, Pair> pairOfValue = new HashMap<>();

  private final double selectivity;

  EquiJoin(RowsEstimate left, List<String> leftKeys, RowsEstimate other, List<String> rightKeys) {
    this.left = left;
    this.right = other.independentCopy();
    for (int i = 0; i < leftKeys.size(); i++) {
      Field a = left.field(leftKeys.get(i));
      Field b = right.field(rightKeys.get(i));
      Pair pair = pairOfValue.getOrDefault(a.value, pairOfValue.get(b.value));
      if (pair == null) {
        pair = new Pair(a, b);
        pairs.add(pair);
      }
      pairOfValue.put(a.value, pair);
      pairOfValue.put(b.value, pair);
    }
    selectivity = selectivity();
  }

  /**
   * Equalities are independent, as when they close a cycle, unless they link the same two tables.
   * Those are one composite key, which has no more values than the smaller table has rows.
   */
  private double selectivity() {
    Map<List<Field.Origin>, Double> links = new LinkedHashMap<>();
    for (Pair pair : pairs) {
      double least = 1 / Math.min(pair.left.origin.rows, pair.right.origin.rows);
      links.merge(
          Arrays.asList(pair.left.origin, pair.right.origin),
          pair.match.selectivity,
          (a, b) -> Math.max(a * b, Math.min(least, Math.min(a, b))));
    }
    return links.values().stream().reduce(1.0, (a, b) -> a * b);
  }

  RowsEstimate inner() {
    double rows = left.rows() * right.rows() * selectivity;
    Map<String, Field> fields = new LinkedHashMap<>();
    carry(left, leftFound(), rows, fields);
    carry(right, rightFound(), rows, fields);
    return new RowsEstimate(rows, fields);
  }

  private void carry(RowsEstimate side, double found, double rows, Map<String, Field> fields) {
    for (String name : side.names()) {
      Field field = side.field(name);
      Pair pair = pairOfValue.get(field.value);
      fields.putIfAbsent(
          name,
          pair == null
              ? field.with(field.column.thin(side.rows(), found))
              : new Field(pair.keyOf(rows, selectivity), field.origin, pair));
    }
  }

  RowsEstimate semi() {
    double found = leftFound();
    Map<String, Field> fields = new LinkedHashMap<>();
    for (String name : left.names()) {
      Field field = left.field(name);
      Pair pair = pairOfValue.get(field.value);
      boolean sole = pair != null && pairs.size() == 1;
      fields.put(
          name, field.with(sole ? pair.match.matched : field.column.thin(left.rows(), found)));
    }
    return new RowsEstimate(left.rows() * found, fields);
  }

  /** The share of the left rows that have a partner. */
  double leftFound() {
    double found = Math.min(1, right.rows() * selectivity);
    for (Pair pair : pairs) {
      found = Math.min(found, pair.match.found);
    }
    return found;
  }

  double rightFound() {
    double found = Math.min(1, left.rows() * selectivity);
    for (Pair pair : pairs) {
      found = Math.min(found, new KeyMatch(pair.right, pair.left).found);
    }
    return found;
  }

  private static final class Pair {
    final Field left;
    final Field right;
    final KeyMatch match;

    Pair(Field left, Field right) {
      this.left = left;
      this.right = right;
      this.match = new KeyMatch(left, right);
    }

    /** The key after the other pairs, too, have dropped rows. */
    ColumnEstimate keyOf(double rows, double selectivity) {
      double others = selectivity / match.selectivity;
      return others > 0 ? match.joined.thin(rows / others, others) : match.joined;
    }
  }
}
