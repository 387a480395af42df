package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Chains of steps on one common key: the queries that Braid should fuse. */
final class Chains {
  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;
  private final Key key;

  /** Most scans carry a column of this family, so that steps can share a second key. */
  private final Kind secondKey;

  /** Scans return to one table often, which is what input and transit correlations need. */
  private final RandomTable favourite;

  /** The chance that a scan reads the favourite. */
  private final int loyalty;

  Chains(Scope scope, Key key) {
    this(scope, key, scope.schema().pick(scope.dice()), 40);
  }

  private Chains(Scope scope, Key key, RandomTable favourite, int loyalty) {
    this.favourite = favourite;
    this.loyalty = loyalty;
    this.scope = scope;
    this.key = key;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
    secondKey = dice.pick(Kind.KEYS.stream().filter(k -> k != key.source()).toList());
  }

  /** Chains whose scans have no favourite table. */
  static Chains overAnyTables(Scope scope, Key key) {
    return new Chains(scope, key, scope.schema().tiny(), 0);
  }

  /** A UNION ALL of chains that read one table by different keys: input correlation alone. */
  static DerivedTable overOneTable(Scope scope) {
    scope.note(Shape.SHARED_TABLE);
    Dice dice = scope.dice();
    RandomTable table = scope.schema().pick(dice);
    DerivedTable all = null;
    for (Kind kind : dice.atMost(dice.between(2, 3), Kind.KEYS)) {
      Chains chains = new Chains(scope, Key.plain(kind), table, 100);
      DerivedTable in = scope.alias(chains.extend(chains.scan(), 1));
      TypedValue text = chains.expressions.scalar(in.key()).apply("CAST($ AS STRING)", Kind.STRING);
      DerivedTable branch = scope.select(text, in.values(), "FROM " + in.sql(), in.size());
      all = all == null ? branch : chains.union(all, branch);
    }
    return all;
  }

  DerivedTable scan() {
    RandomTable table = dice.percent(loyalty) ? favourite : scope.schema().pick(dice);
    Kind kind = key.source();
    TypedValue keyColumn = field(kind).apply(key.formula().sql(), key.formula().kind());
    if (key.equals(Key.plain(kind)) && kind.relative() != kind && dice.percent(5)) {
      scope.note(Shape.CONVERTED_KEY);
      kind = kind.relative();
      keyColumn = field(kind);
    }
    List<TypedValue> values = new ArrayList<>();
    values.add(dice.percent(70) ? field(secondKey) : field(dice.pick(Kind.KEYS)));
    if (dice.percent(60)) {
      values.add(new TypedValue(RandomSchema.QUANTITY, Kind.INTEGER));
    }
    for (Kind other : dice.atMost(dice.between(1, 2), Kind.STORED)) {
      values.add(expressions.sometimesUneven(field(other)));
    }
    if (!table.partition().isEmpty() && dice.percent(50)) {
      Kind.STORED.stream()
          .map(Chains::field)
          .filter(field -> field.sql().equals(table.partition()))
          .forEach(values::add);
    }
    List<TypedValue> filtered = new ArrayList<>(values);
    filtered.add(field(kind));
    long fanout = Math.min(table.rows(), table.fanout(kind.columnName()) * key.merged());
    String sample = "";
    if (dice.percent(2)) {
      scope.note(Shape.SAMPLE);
      sample = " TABLESAMPLE (BUCKET 1 OUT OF 2 ON " + RandomSchema.QUANTITY + ")";
    }
    return scope.select(
        keyColumn,
        values.stream().distinct().toList(),
        "FROM " + table.name() + sample + expressions.where(30, filtered),
        new DerivedTable.Size(table.rows(), fanout));
  }

  /** Adds the given number of steps that each need a shuffle. */
  DerivedTable extend(DerivedTable start, int steps) {
    DerivedTable relation = start;
    for (int i = 0; i < steps; i++) {
      if (dice.percent(10)) {
        relation = union(relation, side());
      }
      if (dice.percent(8) && relation.size().rows() < Scope.MOST_ROWS / 4) {
        relation = lateralView(relation);
      }
      relation = step(relation);
    }
    return relation;
  }

  /** An aggregate or window: steps that, unlike joins, notice when NULL keys are kept apart. */
  DerivedTable unaryStep(DerivedTable input) {
    return switch (dice.between(0, 9)) {
      case 0 -> new RandomAggregates(scope).distinct(input);
      case 1, 2, 3, 4 -> new Windows(scope).window(input);
      default -> new RandomAggregates(scope).groupBy(input);
    };
  }

  /** The other input of a join or union. */
  DerivedTable side() {
    return dice.percent(35) ? unaryStep(scan()) : scan();
  }

  private DerivedTable step(DerivedTable input) {
    if (dice.percent(52)) {
      return unaryStep(input);
    }
    if (dice.percent(18)) {
      return reuse(input);
    }
    if (dice.percent(20) && input.key().kind().isOrdered()) {
      Subqueries subqueries = new Subqueries(scope);
      return dice.percent(65)
          ? subqueries.filter(input, side())
          : subqueries.combine(input, side());
    }
    List<DerivedTable> others = new ArrayList<>(List.of(side()));
    while (others.size() < 3 && dice.percent(20)) {
      others.add(scan());
    }
    return new RandomJoins(scope).join(input, others);
  }

  /** Makes the input a CTE, and combines it with a further step over itself. */
  private DerivedTable reuse(DerivedTable input) {
    scope.note(Shape.REUSED_CTE);
    String cte = scope.declare(input);
    DerivedTable one = read(cte, input);
    DerivedTable other = unaryStep(read(cte, input));
    return dice.percent(75)
        ? new RandomJoins(scope).join(one, List.of(other))
        : unaryStep(union(one, other));
  }

  private DerivedTable read(String cte, DerivedTable body) {
    String alias = scope.fresh("s");
    DerivedTable in = body.named(cte + " " + alias, alias);
    String tail = "FROM " + in.sql() + expressions.where(30, in.columns());
    return scope.select(in.key(), expressions.carry(in.values()), tail, in.size());
  }

  private DerivedTable union(DerivedTable first, DerivedTable second) {
    scope.note(Shape.UNION_ALL);
    DerivedTable left = scope.alias(first);
    DerivedTable right = scope.alias(second);
    List<TypedValue> leftValues = new ArrayList<>();
    List<TypedValue> rightValues = new ArrayList<>();
    for (TypedValue value : left.values()) {
      List<TypedValue> alike = right.values(kind -> kind == value.kind() && kind.isStored());
      TypedValue kept = alike.isEmpty() ? expressions.scalar(value) : value;
      leftValues.add(kept);
      rightValues.add(
          alike.isEmpty()
              ? new TypedValue(expressions.literal(kept.kind()), kept.kind())
              : dice.pick(alike));
    }
    DerivedTable top = scope.select(left.key(), leftValues, "FROM " + left.sql(), left.size());
    List<String> items = new ArrayList<>(List.of(right.key() + " AS " + top.key()));
    for (int i = 0; i < rightValues.size(); i++) {
      items.add(rightValues.get(i) + " AS " + top.values().get(i));
    }
    String sql =
        "%s\nUNION ALL\nSELECT %s\nFROM %s"
            .formatted(top.sql(), String.join(", ", items), right.sql());
    return new DerivedTable(sql, top.key(), top.values(), left.size().plus(right.size()));
  }

  private DerivedTable lateralView(DerivedTable input) {
    scope.note(Shape.LATERAL_VIEW);
    DerivedTable in = scope.alias(input);
    List<TypedValue> arrays = in.values(kind -> kind == Kind.ARRAY);
    String array =
        arrays.isEmpty()
            ? "array(CAST(%s AS STRING), 'a')".formatted(expressions.scalar(dice.pick(in.values())))
            : dice.pick(arrays).sql();
    String view = scope.fresh("s");
    List<TypedValue> values = new ArrayList<>(dice.atMost(3, in.values()));
    values.add(new TypedValue(view + ".item", Kind.STRING));
    String tail =
        "FROM %s LATERAL VIEW %sexplode(%s) %s AS item"
            .formatted(in.sql(), dice.oneOf("", "OUTER "), array, view);
    return scope.select(in.key(), values, tail, in.size().times(2));
  }

  private static TypedValue field(Kind kind) {
    return new TypedValue(kind.columnName(), kind);
  }
}
