package io.hivebraid.multiway;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Finding;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Groups that would replace all the joins of one graph, beside Hive's plan for it. */
final class Proposal {
  private final JoinGraph graph;
  private final GraphPrices prices;
  private final Labels labels;
  private final List<Layout> layouts = new ArrayList<>();
  private final List<Fusion> fusions;

  /**
   * Lays out some groups.
   *
   * @param groups each after those that feed it
   * @throws Unsupported if they cannot take the place of Hive's joins
   */
  Proposal(JoinGraph graph, List<Group> groups, Settings settings, CostModel model, Names names)
      throws Unsupported {
    this.graph = graph;
    prices = new GraphPrices(graph, settings, model);
    labels = new Labels(graph, names);
    for (Group group : groups) {
      Unsupported.when(!group.isConnected(), "only a later join connects its inputs");
      layouts.add(prices.layOut(group));
    }
    fusions = new Wiring(graph, labels).fusions(layouts);
    for (int i = 0; i < layouts.size(); i++) {
      Layout layout = layouts.get(i);
      fusions.get(i).expectSaving((hivesCost() - cost()) / layouts.size());
      desc(i)
          .setEstimate(
              format(
                  "%,.0f rows in, %,.0f out",
                  layout.shipped, prices.sizes().matches(layout.group.parts())));
    }
  }

  List<Fusion> fusions() {
    return fusions;
  }

  double cost() {
    return layouts.stream().mapToDouble(layout -> layout.cost).sum();
  }

  double hivesCost() {
    return prices.hivesPlan().cost();
  }

  /** The most times that one of Hive's intermediate results is larger than its own inputs. */
  double growth() {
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
  List<String> guessedKeys() {
    return keyColumns().stream()
        .filter(column -> prices.sizes().stored(column).isGuessed())
        .map(labels::column)
        .collect(Collectors.toList());
  }

  Finding applied() {
    return withDetails(Finding.applied(Finding.Kind.MULTIWAY, labels.of(graph.all()), keys()));
  }

  Finding declined(String reason) {
    return withDetails(
        Finding.declined(Finding.Kind.MULTIWAY, labels.of(graph.all()), keys(), reason));
  }

  private String keys() {
    return layouts.stream()
        .flatMap(layout -> labels.keys(layout.group).stream())
        .collect(Collectors.joining(", "));
  }

  private Finding withDetails(Finding finding) {
    finding.at(new ArrayList<>(graph.joins()));
    finding.detail(format("estimated cost: %,.2f s; Hive's plan: %,.2f s", cost(), hivesCost()));
    finding.detail(
        format(
            "estimated rows shuffled: %,.0f; Hive's plan: %,.0f; result: %,.0f",
            layouts.stream().mapToDouble(layout -> layout.shipped).sum(),
            prices.hivesShipped(),
            prices.rows(graph.all())));
    for (int i = 0; i < layouts.size(); i++) {
      finding.detail("shares: " + desc(i).getShares());
      finding.detail("replication: " + desc(i).getReplication());
    }
    Map<String, List<String>> bySource = new TreeMap<>();
    for (String column : keyColumns()) {
      bySource
          .computeIfAbsent(source(prices.sizes().stored(column)), same -> new ArrayList<>())
          .add(labels.column(column));
    }
    bySource.forEach((source, columns) -> finding.detail(source + String.join(", ", columns)));
    return finding;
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
    return (MultiwayJoinDesc) fusions.get(group).steps().get(0).desc();
  }

  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
