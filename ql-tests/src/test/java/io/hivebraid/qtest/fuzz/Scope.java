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
  private final Schema schema;
  private final Set<Shape> shapes = new TreeSet<>();
  private final Map<String, String> ctes = new LinkedHashMap<>();
  private final List<Relation> parts = new ArrayList<>();
  private int names;

  Scope(Dice dice, Schema schema) {
    this.dice = dice;
    this.schema = schema;
  }

  Dice dice() {
    return dice;
  }

  Schema schema() {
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
  List<Relation> parts() {
    return parts;
  }

  Relation alias(Relation relation) {
    return relation.as(fresh("s"));
  }

  /** Declares a CTE and returns its name. */
  String declare(Relation relation) {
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
  Relation select(String head, Column key, List<Column> values, String tail, Relation.Size size) {
    List<String> items = new ArrayList<>();
    Column namedKey = output(key, "k", items);
    List<Column> namedValues = new ArrayList<>();
    for (Column value : values) {
      namedValues.add(output(value, "v", items));
    }
    String sql = head + " " + String.join(", ", items) + "\n" + tail;
    Relation relation = new Relation(sql, namedKey, namedValues, size);
    parts.add(relation);
    return relation;
  }

  Relation select(Column key, List<Column> values, String tail, Relation.Size size) {
    return select("SELECT", key, values, tail, size);
  }

  String fresh(String prefix) {
    names++;
    return prefix + names;
  }

  private Column output(Column expression, String prefix, List<String> items) {
    String name = fresh(prefix);
    items.add(expression + " AS " + name);
    return new Column(name, expression.kind());
  }
}
