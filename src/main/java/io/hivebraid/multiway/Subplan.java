package io.hivebraid.multiway;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.search.JoinTree;
import io.hivebraid.multiway.search.PlanSearch;
import io.hivebraid.physical.Finding;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * Some of Hive's joins and the groups that would replace them. It reads and makes only results that
 * Hive's plan has, so it can be accepted or declined by itself.
 */
public final class Subplan {
  /** The joins that are replaced. Those that stay and feed them are among its relations. */
  private final JoinGraph graph;

  /** Each after those that feed it. */
  private final List<JoinGroup> groups;

  private Subplan(JoinGraph graph, List<JoinGroup> groups) {
    this.graph = graph;
    this.groups = groups;
  }

  /** All of a graph's joins as one. */
  public static Subplan asOneGroup(JoinGraph graph) {
    return new Subplan(graph, Collections.singletonList(JoinGroup.ofAll(graph)));
  }

  /**
   * The parts of the cheapest plan that are not Hive's, cut at every result that Hive's has too.
   */
  public static List<Subplan> search(
      JoinGraph whole,
      Settings settings,
      CostModel costs,
      boolean mayReorder,
      BooleanSupplier outOfSteps) {
    GraphPrices prices = new GraphPrices(whole, settings, costs);
    JoinTree plan = PlanSearch.cheapest(prices.stockPlan(), prices, mayReorder, outOfSteps);
    Map<Long, Stage> stock = new HashMap<>();
    whole.joins().forEach(join -> stock.put(whole.under(join), join));
    return plan.nodes()
        .filter(node -> node.isGroup() && stock.containsKey(node.relations()))
        .map(node -> endingIn(node, whole, stock))
        .collect(Collectors.toList());
  }

  public JoinGraph graph() {
    return graph;
  }

  /** Whether some row goes to several cells. To reorder two-way joins is Hive's business. */
  public boolean replicates() {
    return !groups.stream().allMatch(JoinGroup::hasCommonKey);
  }

  /** Whether it makes a result that Hive's plan does not have. */
  public boolean reorders() {
    return groups.size() > 1;
  }

  /** Nothing if it replicates no row, or cannot take the place of Hive's joins. */
  public Optional<Proposal> propose(Settings settings, CostModel costs, Names names) {
    try {
      return replicates()
          ? Optional.of(new Proposal(graph, groups, settings, costs, names))
          : Optional.empty();
    } catch (Declined onlyInHivesOrder) {
      return Optional.empty();
    }
  }

  /** A finding that names only its relations. */
  public Finding finding(Names names) {
    return new Finding(
        Finding.Kind.MULTIWAY, new Labels(graph, names).of(graph.all()), null, graph.joins());
  }

  /** The graphs that feed the last join. */
  public List<JoinGraph> withoutLastJoin() {
    List<Stage> joins = graph.joins();
    return joins.stream()
        .filter(join -> graph.ports(graph.top()).contains(graph.under(join)))
        .map(join -> graph.part(join, joins))
        .collect(Collectors.toList());
  }

  private static Subplan endingIn(JoinTree last, JoinGraph whole, Map<Long, Stage> stock) {
    List<JoinTree> groups = new ArrayList<>();
    List<Long> inputs = new ArrayList<>();
    collect(last, stock, groups, inputs);
    List<Stage> replaced =
        whole.joins().stream()
            .filter(join -> (whole.under(join) & ~last.relations()) == 0)
            .filter(join -> inputs.stream().allMatch(input -> (whole.under(join) & ~input) != 0))
            .collect(Collectors.toList());
    JoinGraph graph = whole.part(stock.get(last.relations()), replaced);
    // Both graphs number their relations in the order of Hive's ports.
    inputs.sort(null);
    List<JoinGroup> renumbered = new ArrayList<>();
    for (JoinTree group : groups) {
      long[] parts = Arrays.stream(group.partSets()).map(part -> among(inputs, part)).toArray();
      Arrays.sort(parts);
      renumbered.add(new JoinGroup(graph, parts));
    }
    return new Subplan(graph, renumbered);
  }

  private static void collect(
      JoinTree group, Map<Long, Stage> stock, List<JoinTree> groups, List<Long> inputs) {
    for (JoinTree part : group.parts()) {
      if (part.isGroup() && !stock.containsKey(part.relations())) {
        collect(part, stock, groups, inputs);
      } else {
        inputs.add(part.relations());
      }
    }
    groups.add(group);
  }

  /** The positions of the inputs that make up a set. */
  private static long among(List<Long> inputs, long set) {
    long positions = 0;
    for (int i = 0; i < inputs.size(); i++) {
      positions |= (inputs.get(i) & set) == 0 ? 0 : 1L << i;
    }
    return positions;
  }
}
