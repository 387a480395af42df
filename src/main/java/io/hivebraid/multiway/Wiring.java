package io.hivebraid.multiway;

import io.hivebraid.multiway.graph.Condition;
import io.hivebraid.multiway.graph.JoinGraph;
import io.hivebraid.multiway.graph.Relation;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.multiway.GridRouter;
import io.hivebraid.runtime.multiway.MultiwayJoinDesc;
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
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Describes the groups that replace all of a graph's joins, one fusion for each.
 *
 * <p>The last group takes the place of Hive's last join and gives the same columns. Each earlier
 * one makes a result that Hive's plan does not have, and borrows the place of one of the other
 * joins, whose only reader is replaced as well.
 */
final class Wiring {
  private final JoinGraph graph;
  private final Labels labels;
  private final Map<Long, Stage> places = new HashMap<>();

  Wiring(JoinGraph graph, Labels labels) {
    this.graph = graph;
    this.labels = labels;
  }

  /** The fusions for some groups, of which each comes after those that feed it. */
  List<Fusion> fusions(List<Layout> layouts) throws Unsupported {
    List<Stage> joins = graph.joins();
    Unsupported.when(layouts.size() > joins.size(), "it has more joins than Hive's plan");
    List<Fusion> fusions = new ArrayList<>();
    for (int i = 0; i < layouts.size(); i++) {
      fusions.add(
          fusion(layouts.get(i), joins.subList(i, i < layouts.size() - 1 ? i + 1 : joins.size())));
    }
    return fusions;
  }

  private Fusion fusion(Layout layout, List<Stage> stages) {
    Group group = layout.group;
    List<Feed> feeds = new ArrayList<>();
    List<CellInput> inputs = new ArrayList<>();
    for (int port = 0; port < group.size(); port++) {
      List<String> columns = graph.columnsAfter(group.part(port));
      int[] spreadBy =
          IntStream.range(0, columns.size())
              .filter(i -> graph.mayRouteBy(columns.get(i)))
              .toArray();
      List<String> keys = group.keyColumns(port);
      String keyText = keys.stream().map(labels::bareColumn).collect(Collectors.joining(", "));
      int[] keyPositions = keys.stream().mapToInt(columns::indexOf).toArray();
      List<Feed> ofPort = feeds(group.part(port), port, columns, keyPositions);
      for (Feed feed : ofPort) {
        CellInput input = new CellInput(feed, new GridRouter(layout.grid, port, spreadBy), keyText);
        input.expectBytes(layout.bytes[port] / ofPort.size());
        feeds.add(feed);
        inputs.add(input);
      }
    }
    Stage place = stages.get(stages.size() - 1);
    places.put(group.relations(), place);
    FusedStep step = step(layout, place.root(), feeds);
    Fusion fusion = new Fusion(stages, Collections.singletonList(step), inputs);
    fusion.size(layout.reducers, layout.grid.cells());
    return fusion;
  }

  private List<Feed> feeds(long part, int port, List<String> columns, int[] keys) {
    List<Feed> feeds = new ArrayList<>();
    if (places.containsKey(part)) {
      Stage place = places.get(part);
      Operator<?> cut = Operators.children(place.root()).get(0);
      List<ExprNodeDesc> values = new ArrayList<>(references(columns).values());
      feeds.add(new Feed(place.outputs().get(0), place.root(), cut, port, values, keys));
    } else {
      Relation relation = graph.relations().get(Long.numberOfTrailingZeros(part));
      for (Shuffle shuffle : relation.shuffles()) {
        List<ExprNodeDesc> values = relation.sources(columns, feeds.size());
        feeds.add(new Feed(shuffle, shuffle.tap(), shuffle.sink(), port, values, keys));
      }
    }
    return feeds;
  }

  /** The join, then a filter for each condition, then a projection if it has anything to do. */
  private FusedStep step(Layout layout, Operator<?> anchor, List<Feed> feeds) {
    Group group = layout.group;
    Map<String, ExprNodeDesc> outputs =
        group.relations() == graph.all()
            ? graph.outputs()
            : references(graph.columnsAfter(group.relations()));
    List<ExprNodeDesc> conditions =
        graph.conditions().stream()
            .filter(condition -> condition.isCheckedIn(group.relations()))
            .filter(condition -> Arrays.stream(group.parts()).noneMatch(condition::isCheckedIn))
            .map(Condition::predicate)
            .collect(Collectors.toList());
    if (conditions.isEmpty()
        && outputs.values().stream().allMatch(ExprNodeColumnDesc.class::isInstance)) {
      return FusedStep.replacing(anchor, desc(layout, outputs), feeds);
    }
    List<ExprNodeDesc> read = new ArrayList<>(outputs.values());
    read.addAll(conditions);
    Map<String, ExprNodeDesc> joined =
        references(new ArrayList<>(Expressions.columns(read).keySet()));
    CompilationOpContext context = anchor.getCompilationOpContext();
    List<Operator<?>> adapters = new ArrayList<>();
    for (ExprNodeDesc condition : conditions) {
      FilterDesc filter = new FilterDesc(Expressions.copy(condition), false);
      adapters.add(OperatorFactory.get(context, filter, rowSchema(joined)));
    }
    SelectDesc select =
        new SelectDesc(
            outputs.values().stream().map(Expressions::copy).collect(Collectors.toList()),
            new ArrayList<>(outputs.keySet()));
    adapters.add(OperatorFactory.get(context, select, rowSchema(outputs)));
    return FusedStep.replacing(anchor, desc(layout, joined), feeds, adapters);
  }

  private MultiwayJoinDesc desc(Layout layout, Map<String, ExprNodeDesc> outputs) {
    Group group = layout.group;
    List<ExprNodeDesc> values = new ArrayList<>(outputs.values());
    int[] ports = new int[values.size()];
    int[] positions = new int[values.size()];
    for (int i = 0; i < ports.length; i++) {
      String column = ((ExprNodeColumnDesc) values.get(i)).getColumn();
      ports[i] = group.partWith(graph.owner(column));
      positions[i] = graph.columnsAfter(group.part(ports[i])).indexOf(column);
    }
    return new MultiwayJoinDesc(
        layout.grid,
        new OutputColumns(ports, positions),
        new Schema(new ArrayList<>(outputs.keySet()), Expressions.types(values)),
        labels.parts(group),
        labels.keys(group));
  }

  private Map<String, ExprNodeDesc> references(List<String> columns) {
    Map<String, ExprNodeDesc> references = new LinkedHashMap<>();
    columns.forEach(name -> references.put(name, Expressions.column(name, graph.type(name))));
    return references;
  }

  private static RowSchema rowSchema(Map<String, ExprNodeDesc> columns) {
    List<ColumnInfo> signature = new ArrayList<>();
    columns.forEach(
        (name, value) -> signature.add(new ColumnInfo(name, value.getTypeInfo(), "", false)));
    return new RowSchema(signature);
  }
}
