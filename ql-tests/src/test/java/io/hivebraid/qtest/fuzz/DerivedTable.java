package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A SELECT whose rows, as a multiset, do not depend on the plan.
 *
 * @param key the column on which the next step is keyed
 * @param size what keeps joins from exploding
 */
record DerivedTable(String sql, TypedValue key, List<TypedValue> values, Size size) {
  /** Pessimistic estimates of all rows, and of the rows that share one key. */
  record Size(long rows, long fanout) {
    Size times(long factor) {
      return new Size(rows * factor, fanout * factor);
    }

    Size plus(Size other) {
      return new Size(rows + other.rows, fanout + other.fanout);
    }
  }

  List<TypedValue> columns() {
    List<TypedValue> columns = new ArrayList<>(List.of(key));
    columns.addAll(values);
    return columns;
  }

  List<TypedValue> values(Predicate<Kind> wanted) {
    return values.stream().filter(c -> wanted.test(c.kind())).toList();
  }

  /** This relation as an item of a FROM clause, with its columns qualified. */
  DerivedTable as(String alias) {
    return named("(\n" + sql.indent(2) + ") " + alias, alias);
  }

  /** The same columns, read through the given FROM item. */
  DerivedTable named(String item, String alias) {
    String qualified = alias + ".$";
    return new DerivedTable(
        item,
        key.apply(qualified, key.kind()),
        values.stream().map(c -> c.apply(qualified, c.kind())).toList(),
        size);
  }
}
