package io.hivebraid.qtest.fuzz;

import java.util.List;

/** Queries whose shuffles share no key and no scan, each of which can go on cells by itself. */
final class LoneSteps {
  private final Scope scope;
  private final Dice dice;
  private final Chains chains;
  private final RandomAggregates aggregates;

  LoneSteps(Scope scope, Key key) {
    this.scope = scope;
    dice = scope.dice();
    chains = Chains.overAnyTables(scope, key);
    aggregates = new RandomAggregates(scope);
  }

  DerivedTable draw() {
    scope.note(Shape.LONE);
    DerivedTable input = chains.scan();
    return switch (dice.between(0, 15)) {
      case 0, 1, 2, 3 -> new RandomJoins(scope).join(input, List.of(chains.scan()));
      case 4, 5 -> new JoinGraphs(scope).draw(Shape.GRAPH_LEFT_JOINS);
      case 6, 7 -> aggregates.groupBy(input);
      case 8 -> aggregates.distinct(input);
      case 9 -> aggregates.distinctCounts(input);
      case 10, 11 -> aggregates.rollup(input);
      case 12 -> setOperation(input);
      case 13 -> broadcastAggregate(input);
      default -> new Windows(scope).window(input);
    };
  }

  private DerivedTable setOperation(DerivedTable input) {
    return input.key().kind().isOrdered()
        ? new Subqueries(scope).combine(input, chains.scan())
        : aggregates.distinct(input);
  }

  /** Two aggregates on one key, of which Hive sends one to every reducer of the other. */
  private DerivedTable broadcastAggregate(DerivedTable input) {
    scope.note(Shape.BROADCAST_AGGREGATE);
    return new RandomJoins(scope)
        .join(aggregates.groupBy(input), List.of(aggregates.groupBy(chains.scan(), 0)));
  }
}
