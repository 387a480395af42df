package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.GraphReader;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.search.JoinTree;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Some of Hive's joins and the groups that would replace them. It reads and makes only results that
 * Hive's plan has, so it can be accepted or declined by itself.
 */
final class Piece {
  /** The joins that are replaced. Those that stay and feed them are among its relations. */
  final JoinGraph graph;

  /** Each after those that feed it. */
  final List<Group> groups;

  Piece(JoinGraph graph, List<Group> groups) {
    this.graph = graph;
    this.groups = groups;
  }

  /** Cuts a plan for a graph at every result that Hive's plan has too. */
  static List<Piece> cut(JoinGraph whole, JoinTree plan) {
    Map<Long, Stage> hives = new HashMap<>();
    whole.joins().forEach(join -> hives.put(whole.under(join), join));
    return plan.nodes()
        .filter(node -> node.isGroup() && hives.containsKey(node.relations()))
        .map(node -> endingIn(node, whole, hives))
        .collect(Collectors.toList());
  }

  /** The graphs that feed the last join. */
  List<JoinGraph> withoutLastJoin() {
    List<Stage> joins = graph.joins();
    return joins.stream()
        .filter(join -> graph.ports(graph.top()).contains(graph.under(join)))
        .map(join -> read(join, joins))
        .collect(Collectors.toList());
  }

  private static Piece endingIn(JoinTree last, JoinGraph whole, Map<Long, Stage> hives) {
    List<JoinTree> groups = new ArrayList<>();
    List<Long> inputs = new ArrayList<>();
    collect(last, hives, groups, inputs);
    List<Stage> replaced =
        whole.joins().stream()
            .filter(join -> (whole.under(join) & ~last.relations()) == 0)
            .filter(join -> inputs.stream().allMatch(input -> (whole.under(join) & ~input) != 0))
            .collect(Collectors.toList());
    JoinGraph graph = read(hives.get(last.relations()), replaced);
    // Both graphs number their relations in the order of Hive's ports.
    inputs.sort(null);
    List<Group> renumbered = new ArrayList<>();
    for (JoinTree group : groups) {
      long[] parts = Arrays.stream(group.partSets()).map(part -> among(inputs, part)).toArray();
      Arrays.sort(parts);
      renumbered.add(new Group(graph, parts));
    }
    return new Piece(graph, renumbered);
  }

  private static void collect(
      JoinTree group, Map<Long, Stage> hives, List<JoinTree> groups, List<Long> inputs) {
    for (JoinTree part : group.parts()) {
      if (part.isGroup() && !hives.containsKey(part.relations())) {
        collect(part, hives, groups, inputs);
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

  private static JoinGraph read(Stage last, List<Stage> joins) {
    try {
      return new GraphReader(joins::contains).read(last);
    } catch (Unsupported e) {
      throw new IllegalStateException("a part of a join graph is not one itself", e);
    }
  }
}
