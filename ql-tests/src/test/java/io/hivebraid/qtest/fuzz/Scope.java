package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the parts of one query share while it is being drawn: names, CTEs and the shapes used. */
final class Scope {
  /** The most rows that a step may produce, by the pessimistic estimate. */
  static final long MOST_ROWS = 60_000;

  private final Dice dice;
  private final RandomSchema schema;
  private final Set<Shape> shapes = new TreeSet<>();
  private final Map<String, String> ctes = new LinkedHashMap<>();
  private final List<DerivedTable> parts = new ArrayList<>();
  private int names;

  Scope(Dice dice, RandomSchema schema) {
    this.dice = dice;
    this.schema = schema;
  }

  Dice dice() {
    return dice;
  }

  RandomSchema schema() {
    return schema;
  }

  void note(Shape shape) {
    shapes.add(shape);
  }

  boolean has(Shape shape) {
    return shapes.contains(shape);
  }

  Set<Shape> shapes() {
    return shapes;
  }

  /** Every relation drawn so far: the candidates for a smaller failing query. */
  List<DerivedTable> parts() {
    return parts;
  }

  DerivedTable alias(DerivedTable relation) {
    return relation.as(fresh("s"));
  }

  /** Declares a CTE and returns its name. */
  String declare(DerivedTable relation) {
    String name = fresh("w");
    ctes.put(name, relation.sql());
    return name;
  }

  /** The statement, after a WITH clause that holds the CTEs which it needs. */
  String withCtes(String statement) {
    List<String> needed = new ArrayList<>();
    List<String> declared = new ArrayList<>(ctes.keySet());
    for (int i = declared.size() - 1; i >= 0; i--) {
      String name = declared.get(i);
      if (Query.mentions(statement + needed, name)) {
        needed.add(0, name + " AS (\n" + ctes.get(name).indent(2) + ")");
      }
    }
    return needed.isEmpty() ? statement : "WITH " + String.join(", ", needed) + "\n" + statement;
  }

  /** Builds {@code head key, values tail}, giving each output a name unique in the query. */
  DerivedTable select(
      String head, TypedValue key, List<TypedValue> values, String tail, DerivedTable.Size size) {
    List<String> items = new ArrayList<>();
    TypedValue namedKey = output(key, "k", items);
    List<TypedValue> namedValues = new ArrayList<>();
    for (TypedValue value : values) {
      namedValues.add(output(value, "v", items));
    }
    String sql = head + " " + String.join(", ", items) + "\n" + tail;
    DerivedTable relation = new DerivedTable(sql, namedKey, namedValues, size);
    parts.add(relation);
    return relation;
  }

  DerivedTable select(
      TypedValue key, List<TypedValue> values, String tail, DerivedTable.Size size) {
    return select("SELECT", key, values, tail, size);
  }

  String fresh(String prefix) {
    names++;
    return prefix + names;
  }

  private TypedValue output(TypedValue expression, String prefix, List<String> items) {
    String name = fresh(prefix);
    items.add(expression + " AS " + name);
    return new TypedValue(name, expression.kind());
  }
}
