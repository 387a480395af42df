package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Joins of several tables on different keys: the input of the replicated multiway join. */
final class JoinGraphs {
  /** Higher than for chains, because hot keys of different columns rarely meet in one row. */
  private static final long MOST_ROWS = 5 * Scope.MOST_ROWS;

  private final Scope scope;
  private final Dice dice;
  private final RandomExpressions expressions;
  private final List<String> aliases = new ArrayList<>();
  private final List<TypedValue> values = new ArrayList<>();
  private final List<Kind> edgeKinds;
  private int edges;
  private long rows;

  JoinGraphs(Scope scope) {
    this.scope = scope;
    dice = scope.dice();
    expressions = new RandomExpressions(dice);
    edgeKinds = dice.shuffled(Kind.KEYS);
  }

  DerivedTable draw() {
    return draw(
        dice.oneOf(
            Shape.GRAPH_CHAIN,
            Shape.GRAPH_CYCLE,
            Shape.GRAPH_CYCLE,
            Shape.GRAPH_STAR,
            Shape.GRAPH_SNOWFLAKE,
            Shape.GRAPH_CLIQUE));
  }

  DerivedTable draw(Shape shape) {
    scope.note(shape);
    int count =
        switch (shape) {
          case GRAPH_CLIQUE -> 4;
          case GRAPH_SNOWFLAKE -> dice.between(5, 6);
          default -> dice.oneOf(3, 3, 4, 4, 5);
        };
    RandomTable favourite = scope.schema().pick(dice);
    rows = favourite.rows();
    StringBuilder from = new StringBuilder("FROM ").append(add(favourite));
    for (int i = 1; i < count; i++) {
      from.append(join(neighbours(shape, i, count), favourite));
    }
    TypedValue key = column(dice.pick(aliases), dice.pick(Kind.KEYS));
    String tail = from + expressions.where(30, values);
    DerivedTable joined =
        scope.select(key, expressions.carry(values), tail, new DerivedTable.Size(rows, rows));
    // A multiway join's output is partitioned on no single attribute, which a further step tests.
    return dice.percent(50) ? new RandomAggregates(scope).groupBy(joined) : joined;
  }

  /** The earlier relations that relation {@code i} joins. */
  private List<String> neighbours(Shape shape, int i, int count) {
    String previous = aliases.get(i - 1);
    return switch (shape) {
      case GRAPH_CYCLE -> i == count - 1 ? List.of(previous, aliases.get(0)) : List.of(previous);
      case GRAPH_STAR -> List.of(aliases.get(0));
      case GRAPH_SNOWFLAKE -> List.of(aliases.get((i - 1) / 2));
      case GRAPH_CLIQUE -> List.copyOf(aliases);
      case GRAPH_LEFT_JOINS -> List.of(dice.pick(aliases));
      default -> List.of(previous);
    };
  }

  private String join(List<String> neighbours, RandomTable favourite) {
    RandomTable table = dice.percent(45) ? favourite : scope.schema().pick(dice);
    String firstKey = edgeKinds.get(edges % edgeKinds.size()).columnName();
    if (rows * table.fanout(firstKey) > MOST_ROWS) {
      table = scope.schema().tiny();
    }
    rows *= Math.max(1, table.fanout(firstKey));
    List<TypedValue> earlier = List.copyOf(values);
    String item = add(table);
    String alias = aliases.get(aliases.size() - 1);
    List<String> terms = new ArrayList<>();
    for (String neighbour : neighbours) {
      terms.add(edge(neighbour, alias));
    }
    if (neighbours.size() == 1 && dice.percent(10)) {
      terms.add(edge(neighbours.get(0), alias));
    }
    if (dice.percent(15)) {
      scope.note(Shape.RESIDUAL);
      terms.add(expressions.residual(earlier, values.subList(earlier.size(), values.size())));
    }
    String keyword = scope.has(Shape.GRAPH_LEFT_JOINS) || dice.percent(7) ? "LEFT JOIN" : "JOIN";
    return "\n%s %s ON %s".formatted(keyword, item, String.join(" AND ", terms));
  }

  private String edge(String left, String right) {
    Kind kind = edgeKinds.get(edges % edgeKinds.size());
    edges++;
    String leftColumn =
        kind == Kind.INTEGER
            ? dice.oneOf(RandomSchema.QUANTITY, kind.columnName())
            : kind.columnName();
    return "%s.%s %s %s"
        .formatted(left, leftColumn, dice.percent(4) ? "<=>" : "=", column(right, kind));
  }

  private String add(RandomTable table) {
    String alias = scope.fresh("r");
    aliases.add(alias);
    values.add(new TypedValue(alias + "." + RandomSchema.QUANTITY, Kind.INTEGER));
    values.add(column(alias, dice.pick(Kind.STORED)));
    return table.name() + " " + alias;
  }

  private static TypedValue column(String alias, Kind kind) {
    return new TypedValue(alias + "." + kind.columnName(), kind);
  }
}
