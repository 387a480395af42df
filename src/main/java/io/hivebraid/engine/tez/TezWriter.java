package io.hivebraid.engine.tez;

import io.hivebraid.compat.Features;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.engine.UndoLog;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.apache.tez.dag.library.vertexmanager.ShuffleVertexManager;

/** Builds the Tez graph for a spliced plan, beside the one that Hive made. */
final class TezWriter {
  private final Vertices old;
  private final PhysicalPlan plan;
  private final Map<Fusion, ReduceWork> reducers;
  private final HiveConf conf;
  private final UndoLog undoLog;
  private final TezWork graph;
  private final Map<String, BaseWork> byName = new HashMap<>();

  /** For the name of each of Hive's vertices, the vertex that now sends its output. */
  private final Map<String, BaseWork> senders = new HashMap<>();

  /** For each vertex, the new name of each source that it knows by an old one. */
  private final Map<BaseWork, Map<String, String>> inputs = new LinkedHashMap<>();

  private final Map<Set<BaseWork>, UnionWork> unions = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  TezWriter(
      Vertices old,
      PhysicalPlan plan,
      Map<Fusion, ReduceWork> reducers,
      HiveConf conf,
      UndoLog undoLog) {
    this.old = old;
    this.plan = plan;
    this.reducers = reducers;
    this.conf = conf;
    this.undoLog = undoLog;
    graph = new TezWork(conf.getVar(HiveVars.QUERY_ID), conf);
  }

  /** The new graph, given the vertex that comes before each fusion, or null. */
  TezWork write(Function<Fusion, ReduceWork> firstRounds) {
    old.graph.getAllWork().forEach(work -> names.add(work.getName()));
    old.all().forEach(vertex -> byName.put(vertex.getName(), vertex));
    reducers.values().forEach(reducer -> byName.put(reducer.getName(), reducer));
    plan.stock().stages().forEach(stage -> senders.put(stage.stockVertex(), host(stage)));
    for (BaseWork vertex : old.all()) {
      plan.stock().stages().stream()
          .filter(stage -> stage.stockVertex().equals(vertex.getName()))
          .forEach(stage -> add(host(stage), vertex));
    }
    for (BaseWork vertex : old.all()) {
      old.sources(vertex).forEach(source -> keepEdge(source, vertex));
    }
    inputs.forEach(this::rename);
    reducers.forEach(
        (fusion, reducer) -> {
          Stream<BaseWork> sources =
              fusion.shuffledInputs().stream().map(input -> host(input.shuffle().from()));
          ReduceWork first = firstRounds.apply(fusion);
          if (first != null) {
            graph.add(first);
            connectMuxes(sources, first, fusion.parallelism());
          }
          connectMuxes(
              first == null ? sources : Stream.of(first), reducer, fusion.lastParallelism());
        });
    return graph;
  }

  private BaseWork host(Stage stage) {
    return byName.get(plan.vertexOf(stage));
  }

  private void add(BaseWork host, BaseWork stockVertex) {
    graph.add(host);
    inputs.putIfAbsent(host, new HashMap<>());
    if (host == stockVertex) {
      graph.setVertexType(host, old.graph.getVertexType(host));
    }
  }

  /** Copies one of Hive's edges, unless its rows now go through a Mux. */
  private void keepEdge(BaseWork source, BaseWork vertex) {
    List<String> members =
        old.members(source).stream().map(BaseWork::getName).collect(Collectors.toList());
    BiPredicate<Stage, Stage> isOnEdge =
        (from, to) ->
            members.contains(from.stockVertex()) && to.stockVertex().equals(vertex.getName());
    Map<Operator<?>, Stage> receivers = new LinkedHashMap<>();
    plan.stock().shuffles().stream()
        .filter(shuffle -> isOnEdge.test(shuffle.from(), shuffle.to()))
        .filter(shuffle -> !plan.isFused(shuffle.to()))
        .forEach(shuffle -> receivers.put(shuffle.sink(), shuffle.to()));
    plan.stock().sideEdges().stream()
        .filter(edge -> isOnEdge.test(edge.from(), edge.to()))
        .filter(edge -> edge.kind() != SideEdge.Kind.PRUNING)
        .forEach(edge -> receivers.put(edge.source(), edge.to()));
    if (receivers.isEmpty()) {
      return;
    }
    BaseWork to = host(receivers.values().iterator().next());
    TezEdgeProperty edge = old.graph.getEdgeProperty(source, vertex);
    String name = connect(members.stream().map(senders::get), source.getName(), to, edge);
    inputs.get(to).put(source.getName(), name);
    for (Operator<?> sink : receivers.keySet()) {
      if (sink instanceof ReduceSinkOperator) {
        ReduceSinkDesc desc = ((ReduceSinkOperator) sink).getConf();
        undoLog.set(desc::getOutputName, desc::setOutputName, to.getName());
      }
    }
  }

  private void connectMuxes(Stream<BaseWork> sources, ReduceWork reducer, Parallelism size) {
    TezEdgeProperty edge = new TezEdgeProperty(EdgeType.SIMPLE_EDGE);
    if (size.adapts()) {
      reducer.setAutoReduceParallelism(true);
      reducer.setMinReduceTasks(size.fewest);
      reducer.setMaxReduceTasks(size.most);
      Features.setAutoReduce(
          edge,
          conf,
          size.fewest,
          size.most,
          size.bytesPerReducer,
          conf.getFloat(
              ShuffleVertexManager.TEZ_SHUFFLE_VERTEX_MANAGER_MIN_SRC_FRACTION,
              ShuffleVertexManager.TEZ_SHUFFLE_VERTEX_MANAGER_MIN_SRC_FRACTION_DEFAULT),
          conf.getFloat(
              ShuffleVertexManager.TEZ_SHUFFLE_VERTEX_MANAGER_MAX_SRC_FRACTION,
              ShuffleVertexManager.TEZ_SHUFFLE_VERTEX_MANAGER_MAX_SRC_FRACTION_DEFAULT));
    }
    reducer.getTagToInput().put(0, connect(sources, null, reducer, edge));
  }

  /**
   * Connects some vertices to another, as one input, and returns its name.
   *
   * @param name the name that Hive gave their union, if any
   */
  private String connect(Stream<BaseWork> from, String name, BaseWork to, TezEdgeProperty edge) {
    Set<BaseWork> members = from.collect(Collectors.toCollection(LinkedHashSet::new));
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

  /** Updates every place in which a vertex names one that sends to it. */
  private void rename(BaseWork vertex, Map<String, String> newNames) {
    // Two operators may share one map, whose names must change only once.
    Set<Map<Integer, String>> byPosition = Collections.newSetFromMap(new IdentityHashMap<>());
    byPosition.addAll(Vertices.inputNames(vertex));
    for (Map<Integer, String> sources : byPosition) {
      undoLog.remember(sources);
      sources.replaceAll((position, source) -> newNames.getOrDefault(source, source));
    }
    for (BaseWork part : Vertices.parts(vertex)) {
      rekey(part.getInputSourceToRuntimeValuesInfo(), name -> newNames.getOrDefault(name, name));
      if (part instanceof MapWork) {
        MapWork scan = (MapWork) part;
        rekey(scan.getEventSourceTableDescMap(), this::senderName);
        rekey(scan.getEventSourceColumnNameMap(), this::senderName);
        rekey(scan.getEventSourceColumnTypeMap(), this::senderName);
        rekey(scan.getEventSourcePartKeyExprMap(), this::senderName);
        rekey(Features.pruningPredicates(scan), this::senderName);
      }
    }
  }

  private String senderName(String vertex) {
    return senders.containsKey(vertex) ? senders.get(vertex).getName() : vertex;
  }

  private <T> void rekey(Map<String, T> bySource, UnaryOperator<String> newName) {
    undoLog.remember(bySource);
    Map<String, T> before = new LinkedHashMap<>(bySource);
    bySource.clear();
    before.forEach((source, value) -> bySource.put(newName.apply(source), value));
    if (bySource.size() != before.size()) {
      throw new IllegalStateException("Two sources became one: " + before.keySet());
    }
  }
}
