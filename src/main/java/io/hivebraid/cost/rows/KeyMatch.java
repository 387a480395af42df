package io.hivebraid.cost.rows;

/** How the values of two columns meet in an equality. */
final class KeyMatch {
  /** The share of all pairs of rows that are equal. */
  final double selectivity;

  /** The key in the rows of the join. */
  final ColumnEstimate joined;

  /** The share of the left rows that find a partner. */
  final double found;

  /** The key in those rows. */
  final ColumnEstimate matched;

  KeyMatch(Field leftField, Field rightField) {
    ColumnEstimate left = leftField.column.facing(rightField.column);
    ColumnEstimate right = rightField.column.facing(leftField.column);
    double present = 1 - left.nullShare();
    double pairs = present * (1 - right.nullShare());
    if (left.isGuessed() || right.isGuessed()) {
      // Most joins follow a foreign key, so take the smaller table's rows to be the keys.
      double keys = Math.min(leftField.origin.rows, rightField.origin.rows);
      selectivity = pairs / keys;
      joined = left.narrowed(Math.min(left.distinct(), keys));
      found = present;
      matched = joined;
    } else if (left.histogram() != null && right.histogram() != null) {
      Histogram both = left.histogram().join(right.histogram());
      Histogram partnered = left.histogram().matching(right.histogram());
      selectivity = pairs * both.kept();
      joined = left.narrowed(both);
      found = present * partnered.kept();
      matched = left.narrowed(partnered);
    } else {
      double common = Math.min(left.distinct(), right.distinct());
      selectivity = pairs / Math.max(left.distinct(), right.distinct());
      joined = left.narrowed(common);
      found = present * common / left.distinct();
      matched = joined;
    }
  }
}
