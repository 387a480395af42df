package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.JoinCondition;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.graph.Relation;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.GridPort;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MultiwayOutput;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.multiway.OutputColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Describes the groups that replace all of a graph's joins, one fusion for each.
 *
 * <p>The last group takes the place of Hive's last join and gives the same columns. Each earlier
 * one makes a result that Hive's plan does not have, and borrows the place of one of the other
 * joins, whose only reader is replaced as well.
 */
final class MultiwaySteps {
  private final JoinGraph graph;
  private final Labels labels;
  private final Map<Long, Stage> places = new HashMap<>();

  MultiwaySteps(JoinGraph graph, Labels labels) {
    this.graph = graph;
    this.labels = labels;
  }

  /** The fusions for some groups, of which each comes after those that feed it. */
  List<Fusion> fusions(List<Layout> layouts) throws Declined {
    List<Stage> joins = graph.joins();
    Declined.when(layouts.size() > joins.size(), "it has more joins than Hive's plan");
    List<Fusion> fusions = new ArrayList<>();
    for (int i = 0; i < layouts.size(); i++) {
      fusions.add(
          fusion(layouts.get(i), joins.subList(i, i < layouts.size() - 1 ? i + 1 : joins.size())));
    }
    return fusions;
  }

  private Fusion fusion(Layout layout, List<Stage> stages) {
    JoinGroup group = layout.group;
    List<String> names = labels.parts(group);
    List<GridPort> ports = new ArrayList<>();
    for (int port = 0; port < group.size(); port++) {
      List<String> columns = graph.columnsAfter(group.part(port));
      int[] spreadBy =
          IntStream.range(0, columns.size())
              .filter(i -> graph.mayRouteBy(columns.get(i)))
              .toArray();
      List<String> keys = group.keyColumns(port);
      String keyText = keys.stream().map(labels::bareColumn).collect(Collectors.joining(", "));
      int[] keyPositions = keys.stream().mapToInt(columns::indexOf).toArray();
      List<StepInput> inputs = inputs(group.part(port), port, columns, keyPositions);
      ports.add(new GridPort(names.get(port), keyText, inputs, spreadBy, layout.loads.get(port)));
    }
    places.put(group.relations(), stages.get(stages.size() - 1));
    MultiwayJoin join =
        new MultiwayJoin(
            stages, layout.grid, layout.reducers, ports, labels.keys(group), output(layout));
    return new Fusion(Collections.singletonList(new Step(join, Partitioning.grid(layout.grid))));
  }

  private List<StepInput> inputs(long part, int port, List<String> columns, int[] keys) {
    List<StepInput> inputs = new ArrayList<>();
    if (places.containsKey(part)) {
      Stage place = places.get(part);
      Operator<?> replaced = Operators.children(place.root()).get(0);
      List<ExprNodeDesc> values = new ArrayList<>(references(columns).values());
      inputs.add(new StepInput(place.outputs().get(0), place.root(), replaced, port, values, keys));
    } else {
      Relation relation = graph.relations().get(Long.numberOfTrailingZeros(part));
      for (Shuffle shuffle : relation.shuffles()) {
        List<ExprNodeDesc> values = relation.sources(columns, inputs.size());
        inputs.add(new StepInput(shuffle, shuffle.source(), shuffle.sink(), port, values, keys));
      }
    }
    return inputs;
  }

  private MultiwayOutput output(Layout layout) {
    JoinGroup group = layout.group;
    Map<String, ExprNodeDesc> outputs =
        group.relations() == graph.all()
            ? graph.outputs()
            : references(graph.columnsAfter(group.relations()));
    List<ExprNodeDesc> conditions =
        graph.conditions().stream()
            .filter(condition -> condition.isCheckedIn(group.relations()))
            .filter(condition -> Arrays.stream(group.parts()).noneMatch(condition::isCheckedIn))
            .map(JoinCondition::predicate)
            .collect(Collectors.toList());
    boolean isPlain =
        conditions.isEmpty()
            && outputs.values().stream().allMatch(ExprNodeColumnDesc.class::isInstance);
    List<ExprNodeDesc> read = new ArrayList<>(outputs.values());
    read.addAll(conditions);
    Map<String, ExprNodeDesc> joined =
        isPlain ? outputs : references(new ArrayList<>(Expressions.columns(read).keySet()));
    List<ExprNodeDesc> values = new ArrayList<>(joined.values());
    return new MultiwayOutput(
        new Schema(new ArrayList<>(joined.keySet()), Expressions.types(values)),
        places(group, values),
        conditions,
        isPlain ? null : outputs,
        layout.matches,
        layout.probes);
  }

  private OutputColumns places(JoinGroup group, List<ExprNodeDesc> values) {
    int[] ports = new int[values.size()];
    int[] positions = new int[values.size()];
    for (int i = 0; i < ports.length; i++) {
      String column = ((ExprNodeColumnDesc) values.get(i)).getColumn();
      ports[i] = group.partWith(graph.owner(column));
      positions[i] = graph.columnsAfter(group.part(ports[i])).indexOf(column);
    }
    return new OutputColumns(ports, positions);
  }

  private Map<String, ExprNodeDesc> references(List<String> columns) {
    Map<String, ExprNodeDesc> references = new LinkedHashMap<>();
    columns.forEach(name -> references.put(name, Expressions.column(name, graph.type(name))));
    return references;
  }
}
