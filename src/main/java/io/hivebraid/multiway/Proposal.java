package io.hivebraid.multiway;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Load;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Groups that would replace all the joins of one graph, beside Hive's plan for it. */
public final class Proposal {
  private final JoinGraph graph;
  private final GraphPrices prices;
  private final Labels labels;
  private final List<Layout> layouts = new ArrayList<>();
  private final List<Fusion> fusions;

  /**
   * Lays out some groups.
   *
   * @param groups each after those that feed it
   * @throws Declined if they cannot take the place of Hive's joins
   */
  Proposal(JoinGraph graph, List<JoinGroup> groups, Settings settings, CostModel model, Names names)
      throws Declined {
    this.graph = graph;
    prices = new GraphPrices(graph, settings, model);
    labels = new Labels(graph, names);
    for (JoinGroup group : groups) {
      Declined.when(!group.isConnected(), "only a later join connects its inputs");
      layouts.add(prices.layOut(group));
    }
    fusions = new MultiwaySteps(graph, labels).fusions(layouts);
  }

  public List<Fusion> fusions() {
    return fusions;
  }

  public double cost() {
    return layouts.stream().mapToDouble(layout -> layout.cost).sum();
  }

  public double stockCost() {
    return prices.stockPlan().cost();
  }

  /** The most times that one of Hive's intermediate results is larger than its own inputs. */
  public double growth() {
    return graph.joins().stream()
        .filter(join -> join != graph.top())
        .mapToDouble(
            join ->
                prices.rows(graph.under(join))
                    / graph.ports(join).stream().mapToDouble(prices::rows).sum())
        .max()
        .orElse(0);
  }

  /** The keys whose number of values rests on no statistics. */
  public List<String> guessedKeys() {
    return keyColumns().stream()
        .filter(column -> prices.sizes().stored(column).isGuessed())
        .map(labels::column)
        .collect(Collectors.toList());
  }

  public Finding finding() {
    return new Finding(Finding.Kind.MULTIWAY, labels.of(graph.all()), keys(), graph.joins())
        .withDetails(details());
  }

  private String keys() {
    return layouts.stream()
        .flatMap(layout -> labels.keys(layout.group).stream())
        .collect(Collectors.joining(", "));
  }

  private List<String> details() {
    List<String> details = new ArrayList<>();
    details.add(format("estimated cost: %,.2f s; Hive's plan: %,.2f s", cost(), stockCost()));
    details.add(
        format(
            "estimated rows shuffled: %,.0f; Hive's plan: %,.0f; result: %,.0f",
            layouts.stream()
                .flatMap(layout -> layout.loads.stream())
                .mapToDouble(Load::rowsSent)
                .sum(),
            prices.stockShipped(),
            prices.rows(graph.all())));
    for (int i = 0; i < layouts.size(); i++) {
      details.add("shares: " + desc(i).getShares());
      details.add("replication: " + desc(i).getReplication());
    }
    Map<String, List<String>> bySource = new TreeMap<>();
    for (String column : keyColumns()) {
      bySource
          .computeIfAbsent(source(prices.sizes().stored(column)), same -> new ArrayList<>())
          .add(labels.column(column));
    }
    bySource.forEach((source, columns) -> details.add(source + String.join(", ", columns)));
    return details;
  }

  private static String source(ColumnEstimate column) {
    if (column.isGuessed()) {
      return "no statistics for: ";
    }
    return column.histogram() == null || column.histogram().isUniform()
        ? "distinct counts for: "
        : "histograms for: ";
  }

  private List<String> keyColumns() {
    return graph.attributes().stream()
        .flatMap(attribute -> attribute.columns().stream())
        .distinct()
        .collect(Collectors.toList());
  }

  private MultiwayJoinDesc desc(int group) {
    return ((MultiwayJoin) fusions.get(group).steps().get(0).operation()).describe();
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
