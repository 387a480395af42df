package io.hivebraid.cost.rows;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The estimated size of a set of rows, and the distribution of each of its named columns. */
public final class RowsEstimate {
  /** Keeps products of many large inputs finite. */
  private static final double MOST_ROWS = 1e30;

  private final double rows;
  private final Map<String, Field> fields;

  RowsEstimate(double rows, Map<String, Field> fields) {
    this.rows = Math.max(1, Math.min(MOST_ROWS, rows));
    this.fields = fields;
  }

  /** The rows of one table. */
  public static RowsEstimate of(double rows, Map<String, ColumnEstimate> columns) {
    Field.Origin origin = new Field.Origin(Math.max(1, rows));
    Map<String, Field> fields = new LinkedHashMap<>();
    columns.forEach((name, column) -> fields.put(name, new Field(column, origin, new Object())));
    return new RowsEstimate(rows, fields);
  }

  /** At least 1, since statistics can never promise that there are none. */
  public double rows() {
    return rows;
  }

  /** The average size of a row, in bytes. */
  public double width() {
    return fields.values().stream().mapToDouble(field -> field.column.width()).sum();
  }

  /** The average size of a row in a Mux's block, in bytes. */
  public double packedWidth() {
    return fields.values().stream().mapToDouble(field -> field.column.packedWidth()).sum();
  }

  public double bytes() {
    return rows * width();
  }

  /** The columns' names, in order. */
  public List<String> names() {
    return Collections.unmodifiableList(new ArrayList<>(fields.keySet()));
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public ColumnEstimate column(String name) {
    return field(name).column;
  }

  /** The number of combinations of these columns' values, with NULL as a value. */
  public double distinct(Collection<String> names) {
    Set<Object> seen = new HashSet<>();
    Map<Field.Origin, Double> combinations = new LinkedHashMap<>();
    for (String name : names) {
      Field field = field(name);
      if (seen.add(field.value)) {
        double values = field.column.distinct() + (field.column.nullShare() * rows >= 1 ? 1 : 0);
        combinations.merge(field.origin, values, (a, b) -> Math.min(a * b, field.origin.rows));
      }
    }
    return Math.min(rows, combinations.values().stream().reduce(1.0, (a, b) -> a * b));
  }

  /** The share of the rows that the most frequent combination of these columns' values holds. */
  public double topShare(Collection<String> names) {
    Map<Object, Double> shares = new LinkedHashMap<>();
    for (String name : names) {
      ColumnEstimate column = column(name);
      shares.put(field(name).value, Math.max(column.topShare(), column.nullShare()));
    }
    return Math.max(1 / distinct(names), shares.values().stream().reduce(1.0, (a, b) -> a * b));
  }

  /** Lowers each distinct count that rests on no statistics. */
  public RowsEstimate withGuessesAtMost(double distinct) {
    Map<String, Field> lowered = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          boolean high = field.column.isGuessed() && field.column.distinct() > distinct;
          lowered.put(name, high ? field.with(field.column.narrowed(distinct)) : field);
        });
    return new RowsEstimate(rows, lowered);
  }

  /** Keeps a share of the rows, regardless of their values. */
  public RowsEstimate filter(double selectivity) {
    return selectivity >= 1 ? this : narrow(null, null, selectivity);
  }

  /** Keeps the rows in which a column that has a histogram lies in a range, both ends included. */
  public RowsEstimate between(String name, double min, double max) {
    ColumnEstimate column = column(name);
    Histogram inside = column.histogram().between(min, max);
    return narrow(name, column.narrowed(inside), (1 - column.nullShare()) * inside.kept());
  }

  /** Keeps the rows in which a column is one of some constants; NaN stands for a non-number. */
  public RowsEstimate oneOf(String name, double... values) {
    ColumnEstimate column = column(name);
    double share = 0;
    for (double value : values) {
      share += column.shareOf(value);
    }
    ColumnEstimate left = column.narrowed(Math.min(column.distinct(), values.length));
    return narrow(name, left, Math.min(1 - column.nullShare(), share));
  }

  public RowsEstimate notNull(String name) {
    return narrow(name, column(name).withNullShare(0), 1 - column(name).nullShare());
  }

  private RowsEstimate narrow(String name, ColumnEstimate narrowed, double selectivity) {
    Object value = name == null ? null : field(name).value;
    Map<String, Field> left = new LinkedHashMap<>();
    fields.forEach(
        (each, field) ->
            left.put(
                each,
                field.with(
                    field.value == value ? narrowed : field.column.thin(rows, selectivity))));
    return new RowsEstimate(rows * selectivity, left);
  }

  /** Repeats every row, as a LATERAL VIEW does. */
  public RowsEstimate repeat(double times) {
    return new RowsEstimate(rows * times, fields);
  }

  /** Keeps these columns only. */
  public RowsEstimate project(Collection<String> names) {
    Map<String, String> same = new LinkedHashMap<>();
    names.forEach(name -> same.put(name, name));
    return rename(same);
  }

  /** Keeps some columns under new names: the keys are the new names, the values the present. */
  public RowsEstimate rename(Map<String, String> sources) {
    Map<String, Field> renamed = new LinkedHashMap<>();
    sources.forEach((name, source) -> renamed.put(name, field(source)));
    return new RowsEstimate(rows, renamed);
  }

  /** Gives the columns, in their order, new names. */
  public RowsEstimate renameInOrder(List<String> newNames) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (String name : fields.keySet()) {
      sources.put(newNames.get(sources.size()), name);
    }
    return rename(sources);
  }

  /** Adds a computed column, or replaces the one of that name. */
  public RowsEstimate with(String name, ColumnEstimate column) {
    Map<String, Field> more = new LinkedHashMap<>(fields);
    more.put(name, new Field(column, new Field.Origin(rows), new Object()));
    return new RowsEstimate(rows, more);
  }

  /**
   * The inner join on pairs of columns; a cross product if there are none. It has the columns of
   * both sides; where both have one name, it has this side's.
   */
  public RowsEstimate join(RowsEstimate right, List<String> keys, List<String> rightKeys) {
    return new EquiJoin(this, keys, right, rightKeys).inner();
  }

  /** The rows of this side that have a partner. */
  public RowsEstimate semiJoin(RowsEstimate right, List<String> keys, List<String> rightKeys) {
    return new EquiJoin(this, keys, right, rightKeys).semi();
  }

  /** Makes this join an outer one, by adding some rows of one side with NULL for the other's. */
  public RowsEstimate padded(RowsEstimate side, double unmatched) {
    double all = rows + Math.max(0, unmatched);
    Map<String, Field> outer = new LinkedHashMap<>();
    fields.forEach(
        (name, field) -> {
          double nulls = 1 - (1 - field.column.nullShare()) * rows / all;
          outer.put(
              name,
              side.has(name) ? side.field(name) : field.with(field.column.withNullShare(nulls)));
        });
    return new RowsEstimate(all, outer);
  }

  /** One row for each combination of the keys, which are its only columns. */
  public RowsEstimate aggregate(List<String> keys) {
    double groups = distinct(keys);
    boolean oneKey = keys.stream().map(key -> field(key).value).distinct().count() == 1;
    Field.Origin origin = new Field.Origin(groups);
    Map<String, Field> grouped = new LinkedHashMap<>();
    for (String key : keys) {
      Field field = field(key);
      ColumnEstimate column = oneKey ? field.column.deduplicate() : field.column;
      grouped.put(key, new Field(column, origin, field.value));
    }
    return new RowsEstimate(groups, grouped);
  }

  /** UNION ALL, by name. A column that only one side has keeps that side's distribution. */
  public RowsEstimate union(RowsEstimate other) {
    double own = rows / (rows + other.rows);
    Map<String, ColumnEstimate> columns = new LinkedHashMap<>();
    fields.forEach((name, field) -> columns.put(name, field.column));
    other.fields.forEach(
        (name, field) -> columns.merge(name, field.column, (a, b) -> a.union(b, own)));
    return of(rows + other.rows, columns);
  }

  Field field(String name) {
    Field field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException("no column " + name + " among " + fields.keySet());
    }
    return field;
  }

  /** The same estimate for another reader, so that a self-join's sides are not taken as equal. */
  RowsEstimate independentCopy() {
    Map<Field.Origin, Field.Origin> origins = new HashMap<>();
    Map<Object, Object> values = new HashMap<>();
    Map<String, Field> copy = new LinkedHashMap<>();
    fields.forEach(
        (name, field) ->
            copy.put(
                name,
                new Field(
                    field.column,
                    origins.computeIfAbsent(field.origin, origin -> new Field.Origin(origin.rows)),
                    values.computeIfAbsent(field.value, value -> new Object()))));
    return new RowsEstimate(rows, copy);
  }

  @Override
  public String toString() {
    return Math.round(rows) + " rows of " + fields.keySet();
  }
}
