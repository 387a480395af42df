package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.Attribute;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.graph.Relation;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names that EXPLAIN gives to a graph's relations and keys. */
final class Labels {
  private final JoinGraph graph;
  private final Names names;
  private final List<String> relations = new ArrayList<>();

  Labels(JoinGraph graph, Names names) {
    this.graph = graph;
    this.names = names;
    List<String> sources =
        graph.relations().stream().map(Labels::source).collect(Collectors.toList());
    // Aliases would read better, but Hive keeps only one of them when it shares a scan.
    for (int i = 0; i < sources.size(); i++) {
      String source = sources.get(i);
      int number = Collections.frequency(sources.subList(0, i + 1), source);
      relations.add(Collections.frequency(sources, source) > 1 ? source + "#" + number : source);
    }
  }

  /** Such as "orders, edges#1, edges#2". */
  String of(long set) {
    return IntStream.range(0, relations.size())
        .filter(i -> (set >> i & 1) != 0)
        .mapToObj(relations::get)
        .collect(Collectors.joining(", "));
  }

  List<String> parts(JoinGroup group) {
    return Arrays.stream(group.parts())
        .mapToObj(part -> Long.bitCount(part) == 1 ? of(part) : "(" + of(part) + ")")
        .collect(Collectors.toList());
  }

  /** For each key, the equality that it stands for. */
  List<String> keys(JoinGroup group) {
    List<String> keys = new ArrayList<>();
    for (int key = 0; key < group.keys().size(); key++) {
      List<String> equalities = new ArrayList<>();
      for (Attribute attribute : group.keys().get(key)) {
        equalities.add(
            IntStream.of(group.partsWith(key))
                .mapToObj(part -> column(attribute.columnIn(group.part(part))))
                .collect(Collectors.joining(" = ")));
      }
      keys.add(String.join(" and ", equalities));
    }
    return keys;
  }

  /** Such as "edges#1.src", or "(src + 1) of edges#1". */
  String column(String column) {
    String relation = relations.get(graph.owner(column));
    String name = bareColumn(column);
    return name.contains("(") ? name + " of " + relation : relation + "." + name;
  }

  String bareColumn(String column) {
    Relation relation = graph.relations().get(graph.owner(column));
    return names.of(relation.source(column, 0), relation.shuffles().get(0).source());
  }

  private static String source(Relation relation) {
    return relation.shuffles().stream()
        .map(Shuffle::from)
        .map(stage -> stage.isScan() ? Names.table(stage.root()) : stage.vertex())
        .distinct()
        .collect(Collectors.joining("+"));
  }
}
