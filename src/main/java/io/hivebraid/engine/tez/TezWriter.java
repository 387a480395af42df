package io.hivebraid.engine.tez;

import io.hivebraid.engine.Surgery;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Fusion;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;

/** Builds the Tez graph for a spliced plan, beside the one that Hive made. */
final class TezWriter {
  private final Vertices old;
  private final Decisions decisions;
  private final Map<Fusion, ReduceWork> reducers;
  private final Surgery surgery;

  /** For the name of each of Hive's vertices, the vertex that now does its work. */
  private final Map<String, BaseWork> successors = new HashMap<>();

  private final Map<Set<BaseWork>, UnionWork> unions = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private TezWork graph;

  TezWriter(Vertices old, Decisions decisions, Map<Fusion, ReduceWork> reducers, Surgery surgery) {
    this.old = old;
    this.decisions = decisions;
    this.reducers = reducers;
    this.surgery = surgery;
  }

  void write(TezWork empty) {
    graph = empty;
    findSuccessors();
    for (BaseWork vertex : old.all()) {
      graph.add(successors.get(vertex.getName()));
      if (successors.get(vertex.getName()) == vertex) {
        graph.setVertexType(vertex, old.graph.getVertexType(vertex));
      }
    }
    Map<BaseWork, Map<String, String>> inputs = new LinkedHashMap<>();
    for (BaseWork vertex : old.all()) {
      BaseWork successor = successors.get(vertex.getName());
      keepEdges(vertex, successor, inputs.computeIfAbsent(successor, key -> new HashMap<>()));
    }
    inputs.forEach(this::rename);
    reducers.forEach(this::connectMuxes);
  }

  private void findSuccessors() {
    old.graph.getAllWork().forEach(work -> names.add(work.getName()));
    Map<String, BaseWork> byName = new HashMap<>();
    old.all().forEach(vertex -> byName.put(vertex.getName(), vertex));
    successors.putAll(byName);
    reducers.values().forEach(reducer -> byName.put(reducer.getName(), reducer));
    for (Stage stage : decisions.plan().stages()) {
      successors.put(stage.vertex(), byName.get(decisions.vertexOf(stage)));
    }
  }

  /** Copies the edges into a vertex, and notes by which name each source goes now. */
  private void keepEdges(BaseWork vertex, BaseWork successor, Map<String, String> inputs) {
    for (BaseWork source : old.sources(vertex)) {
      TezEdgeProperty edge = old.graph.getEdgeProperty(source, vertex);
      if (!reducers.containsValue(successor) || edge.getEdgeType() == EdgeType.BROADCAST_EDGE) {
        Stream<String> members = old.members(source).stream().map(BaseWork::getName);
        inputs.put(source.getName(), connect(members, source.getName(), successor, edge));
      }
    }
  }

  private void connectMuxes(Fusion fusion, ReduceWork reducer) {
    Stream<String> sources =
        fusion.shuffledFeeds().stream().map(feed -> feed.shuffle().from().vertex());
    TezEdgeProperty edge = new TezEdgeProperty(EdgeType.SIMPLE_EDGE);
    reducer.getTagToInput().put(0, connect(sources, null, reducer, edge));
  }

  /**
   * Connects the successors of some vertices to another, as one input, and returns its name.
   *
   * @param name the name that Hive gave their union, if any
   */
  private String connect(Stream<String> vertices, String name, BaseWork to, TezEdgeProperty edge) {
    Set<BaseWork> members =
        vertices.map(successors::get).collect(Collectors.toCollection(LinkedHashSet::new));
    BaseWork source =
        members.size() == 1
            ? members.iterator().next()
            : unions.computeIfAbsent(members, key -> union(members, name));
    if (!graph.getParents(to).contains(source)) {
      graph.connect(source, to, edge);
    }
    return source.getName();
  }

  private UnionWork union(Set<BaseWork> members, String name) {
    int number = names.size() + 1;
    while (name == null && !names.add("Union " + number)) {
      number++;
    }
    UnionWork union = new UnionWork(name == null ? "Union " + number : name);
    graph.add(union);
    members.forEach(member -> graph.connect(union, member, new TezEdgeProperty(EdgeType.CONTAINS)));
    return union;
  }

  /** Updates every place in which a vertex names another. */
  private void rename(BaseWork vertex, Map<String, String> inputs) {
    // Two operators may share one map, whose names must change only once.
    Set<Map<Integer, String>> byPosition = Collections.newSetFromMap(new IdentityHashMap<>());
    byPosition.addAll(Vertices.inputNames(vertex));
    for (Map<Integer, String> sources : byPosition) {
      surgery.remember(sources);
      sources.replaceAll((position, source) -> inputs.getOrDefault(source, source));
    }
    for (BaseWork part : Vertices.parts(vertex)) {
      rekey(part.getInputSourceToRuntimeValuesInfo(), name -> inputs.getOrDefault(name, name));
      if (part instanceof MapWork) {
        MapWork scan = (MapWork) part;
        rekey(scan.getEventSourceTableDescMap(), this::successorName);
        rekey(scan.getEventSourceColumnNameMap(), this::successorName);
        rekey(scan.getEventSourceColumnTypeMap(), this::successorName);
        rekey(scan.getEventSourcePartKeyExprMap(), this::successorName);
        rekey(scan.getEventSourcePredicateExprMap(), this::successorName);
      }
    }
    for (Operator<?> operator : Operators.of(vertex)) {
      if (operator.getConf() instanceof ReduceSinkDesc) {
        ReduceSinkDesc sink = (ReduceSinkDesc) operator.getConf();
        surgery.set(sink::getOutputName, sink::setOutputName, successorName(sink.getOutputName()));
      }
    }
  }

  private String successorName(String vertex) {
    return successors.containsKey(vertex) ? successors.get(vertex).getName() : vertex;
  }

  private <T> void rekey(Map<String, T> bySource, UnaryOperator<String> newName) {
    surgery.remember(bySource);
    Map<String, T> before = new LinkedHashMap<>(bySource);
    bySource.clear();
    before.forEach((source, value) -> bySource.put(newName.apply(source), value));
    if (bySource.size() != before.size()) {
      throw new IllegalStateException("Two sources became one: " + before.keySet());
    }
  }
}
