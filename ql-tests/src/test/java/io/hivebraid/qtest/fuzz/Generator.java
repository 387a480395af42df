package io.hivebraid.qtest.fuzz;

import io.hivebraid.cli.hive.Engine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws the cases of one seed. A case depends only on the seed and its index. */
record Generator(long seed, Engine engine) {
  /** Loading tables costs more than querying them, so this many queries share a schema. */
  static final int QUERIES_PER_SCHEMA = 100;

  private static final int SCHEMA_STREAM = 1;
  private static final int QUERY_STREAM = 2;
  private static final int LAYOUT_STREAM = 3;

  /**
   * A query with everything needed to run it.
   *
   * @param parts the subqueries as queries of their own, shortest first
   */
  record Case(int index, RandomSchema schema, Query query, Set<Shape> shapes, List<Query> parts) {}

  Case draw(int index) {
    int number = index / QUERIES_PER_SCHEMA;
    RandomSchema schema = RandomSchema.random(new Dice(seed, SCHEMA_STREAM, number), number);
    Scope scope = new Scope(new Dice(seed, QUERY_STREAM, index), schema);
    Query query = finish(scope, body(scope));
    Map<String, String> settings = HiveSettings.random(scope, engine);
    List<Query> parts =
        scope.parts().stream()
            .filter(part -> part.sql().contains("FROM (") || part.sql().contains("JOIN"))
            .map(part -> new Query(scope.withCtes(part.sql()), settings, List.of(), false))
            .filter(part -> part.sql().length() < query.sql().length())
            .sorted(Comparator.comparingInt(part -> part.sql().length()))
            .toList();
    return new Case(index, schema, query.with(settings), scope.shapes(), parts);
  }

  /** The layouts under which Braid runs a case: one for each reducer count, in rotating order. */
  List<Spread> layouts(int index) {
    Dice dice = new Dice(seed, LAYOUT_STREAM, index);
    List<Spread> layouts = new ArrayList<>();
    for (int i = 0; i < Spread.REDUCERS.size(); i++) {
      int reducers = Spread.REDUCERS.get((index + i) % Spread.REDUCERS.size());
      layouts.add(Spread.random(dice, reducers));
    }
    return layouts;
  }

  private static DerivedTable body(Scope scope) {
    Dice dice = scope.dice();
    int family = dice.between(1, 100);
    if (family <= 10) {
      return new JoinGraphs(scope).draw();
    }
    if (family <= 14) {
      return Chains.overOneTable(scope);
    }
    Kind kind = dice.percent(30) ? dice.oneOf(Kind.INTEGER, Kind.STRING) : dice.pick(Kind.KEYS);
    Key key = Key.plain(kind);
    if (dice.percent(12)) {
      scope.note(Shape.COMPUTED_KEY);
      key = Key.computed(kind, dice);
    } else if (dice.percent(6)) {
      scope.note(Shape.NESTED_KEY);
      key = Key.plain(dice.oneOf(Kind.ARRAY, Kind.STRUCT));
    }
    if (family <= 32) {
      return new NearMisses(scope, key).draw();
    }
    if (family <= 64) {
      return new LoneSteps(scope, key).draw();
    }
    Chains chains = new Chains(scope, key);
    return chains.extend(chains.scan(), dice.oneOf(2, 2, 2, 3, 3, 4));
  }

  private static Query finish(Scope scope, DerivedTable body) {
    Dice dice = scope.dice();
    if (dice.percent(6)) {
      return multiInsert(scope, scope.alias(body));
    }
    if (dice.percent(scope.has(Shape.LONE) ? 16 : 4)) {
      return dice.percent(50)
          ? dynamicInsert(scope, scope.alias(body))
          : createTable(scope, scope.alias(body));
    }
    if (dice.percent(5)) {
      scope.note(Shape.TOTAL);
      DerivedTable in = scope.alias(body);
      String calls = TypedValue.list(new RandomAggregates(scope).calls(in, true));
      String sql = "SELECT " + calls + "\nFROM " + in.sql();
      return new Query(scope.withCtes(sql), Map.of(), List.of(), false);
    }
    if (dice.percent(18)) {
      return sorted(scope, scope.alias(body));
    }
    return new Query(scope.withCtes(body.sql()), Map.of(), List.of(), false);
  }

  private static Query sorted(Scope scope, DerivedTable in) {
    scope.note(Shape.ORDER_BY);
    DerivedTable flat = flat(scope, in);
    String sql = flat.sql() + "\n" + new RandomExpressions(scope.dice()).orderBy(flat.columns());
    if (scope.dice().percent(65)) {
      scope.note(Shape.LIMIT);
      sql += " LIMIT " + scope.dice().oneOf(1, 3, 10, 50);
    }
    return new Query(scope.withCtes(sql), Map.of(), List.of(), true);
  }

  private static Query dynamicInsert(Scope scope, DerivedTable in) {
    scope.note(Shape.DYNAMIC_INSERT);
    RandomExpressions expressions = new RandomExpressions(scope.dice());
    String sql =
        ("INSERT OVERWRITE TABLE %1$s PARTITION (c)\nSELECT CAST(%2$s AS STRING),"
                + " CAST(%3$s AS STRING), pmod(length(CAST(%3$s AS STRING)), 2)\nFROM %4$s")
            .formatted(
                WrittenTable.OUT_PARTITIONED,
                expressions.scalar(in.key()),
                expressions.scalar(scope.dice().pick(in.values())),
                in.sql());
    return new Query(scope.withCtes(sql), Map.of(), List.of(WrittenTable.OUT_PARTITIONED), false);
  }

  private static Query createTable(Scope scope, DerivedTable in) {
    scope.note(Shape.CREATE_TABLE);
    String sql =
        "CREATE TABLE %s STORED AS %s AS\n%s"
            .formatted(
                WrittenTable.OUT_CREATED,
                scope.dice().oneOf("ORC", "TEXTFILE"),
                scope.withCtes(flat(scope, in).sql()));
    return new Query(sql, Map.of(), List.of(WrittenTable.OUT_CREATED), false);
  }

  private static DerivedTable flat(Scope scope, DerivedTable in) {
    RandomExpressions expressions = new RandomExpressions(scope.dice());
    List<TypedValue> values = in.values().stream().map(expressions::scalar).toList();
    return scope.select(expressions.scalar(in.key()), values, "FROM " + in.sql(), in.size());
  }

  private static Query multiInsert(Scope scope, DerivedTable in) {
    scope.note(Shape.MULTI_INSERT);
    Dice dice = scope.dice();
    RandomExpressions expressions = new RandomExpressions(dice);
    StringBuilder sql = new StringBuilder("FROM ").append(in.sql());
    List<WrittenTable> targets = dice.atMost(dice.oneOf(1, 2, 2, 2, 3), WrittenTable.EXISTING);
    for (WrittenTable target : targets) {
      TypedValue value = expressions.scalar(dice.pick(in.values()));
      TypedValue first = expressions.scalar(in.key());
      TypedValue last = expressions.scalar(dice.pick(in.values()));
      List<TypedValue> keys = List.of();
      if (dice.percent(75)) {
        keys = dice.oneOf(List.of(first), List.of(first), List.of(value, first), List.of(value));
        last = dice.pick(new RandomAggregates(scope).calls(in, false));
        first = keys.contains(first) ? first : value;
        value = keys.contains(value) ? value : new TypedValue("count(*)", Kind.INTEGER);
      }
      if (target == WrittenTable.OUT_PARTITIONED) {
        last = last.apply("if($ IS NULL, 0, 1)", Kind.INTEGER);
      }
      List<TypedValue> texts =
          List.of(first, value, last).stream()
              .map(column -> column.apply("CAST($ AS STRING)", Kind.STRING))
              .toList();
      sql.append("\nINSERT OVERWRITE TABLE %s SELECT %s".formatted(target, TypedValue.list(texts)))
          .append(expressions.where(30, in.columns()))
          .append(keys.isEmpty() ? "" : "\nGROUP BY " + TypedValue.list(keys));
    }
    return new Query(scope.withCtes(sql.toString()), Map.of(), targets, false);
  }
}
